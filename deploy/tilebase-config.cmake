include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)
pkg_check_modules(tilebase_grpc REQUIRED IMPORTED_TARGET grpc++ protobuf)
include(${CMAKE_CURRENT_LIST_DIR}/tilebase-targets.cmake)

# Links libstdc++ statically, as the programs do, to run on systems with an older one.
if(NOT TARGET tilebase::static_runtime)
  add_library(tilebase::static_runtime INTERFACE IMPORTED)
  target_link_options(tilebase::static_runtime INTERFACE
                      -static-libstdc++ LINKER:--exclude-libs,libstdc++.a
                      LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/static_runtime.map)
endif()
