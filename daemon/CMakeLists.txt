tilebase_library(service service tilebase_engine tilebase_proto PkgConfig::xxhash)

# Copies a file of the page into assets.cc as a string.
macro(page_asset path type file)
  file(READ page/${file} content)
  string(APPEND PAGE_ASSETS "\n{\"${path}\", \"${type}; charset=utf-8\", R\"asset(${content})asset\"},")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
endmacro()
page_asset(/ text/html index.html)
page_asset(/style.css text/css style.css)
page_asset(/icon.svg image/svg+xml icon.svg)
foreach(script api board controls entry game games main panel plans saving sharing verdicts view)
  page_asset(/${script}.js text/javascript ${script}.js)
endforeach()
configure_file(page/assets.cc.in assets.cc @ONLY)

tilebase_library(daemon . tilebase_service tilebase_store spdlog::spdlog grpc++_reflection
                 PkgConfig::openssl PkgConfig::prometheus)
tilebase_library(http http tilebase_daemon)
target_sources(tilebase_http PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)

add_executable(tilebased main.cc)
target_link_libraries(tilebased tilebase_http tilebase_health_descriptors CLI11::CLI11)
