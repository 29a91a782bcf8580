tilebase_library(client . tilebase_proto Threads::Threads)
set_target_properties(tilebase_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)
target_compile_features(tilebase_client PUBLIC cxx_std_23)
add_library(tilebase::client ALIAS tilebase_client)

tilebase_library(input input tilebase_puzzle PkgConfig::icu z tilebase_client)
tilebase_library(judge judge tilebase_input tilebase_client)
tilebase_library(output output tilebase_judge)
tilebase_library(cli cli tilebase_output tilebase_builder tilebase_service CLI11::CLI11)

if(TILEBASE_PYTHON)
  add_subdirectory(python)
endif()

add_executable(tilebase cli/main.cc)
target_link_libraries(tilebase tilebase_cli PkgConfig::openssl)
set_target_properties(tilebase PROPERTIES STARTS_QUICKLY ON)
