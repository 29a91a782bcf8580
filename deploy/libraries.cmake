# The libraries that the programs need, beyond the engine's Abseil.

find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++)
pkg_check_modules(protobuf REQUIRED IMPORTED_TARGET protobuf)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(rocksdb REQUIRED IMPORTED_TARGET rocksdb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Abseil, gRPC and Protocol Buffers.
add_library(google_shared INTERFACE IMPORTED)
target_link_libraries(google_shared INTERFACE PkgConfig::grpc PkgConfig::protobuf)
set(google google_shared)
set(rocksdb PkgConfig::rocksdb)

# Debian has archives as well, though none that a shared library can take in.
list(GET grpc_LINK_LIBRARIES 0 shared_grpc)
cmake_path(GET shared_grpc PARENT_PATH folder)
if(NOT EXISTS ${folder}/libgrpc.a OR TILEBASE_PYTHON)
  return()
endif()

# Linked statically, RocksDB scans rows half as fast again, and costs a cold run no symbol look-ups.
find_library(ROCKSDB_ARCHIVE librocksdb.a REQUIRED)
set(rocksdb ${ROCKSDB_ARCHIVE} bz2 lz4 snappy z zstd)

# Loading fifty shared libraries takes longer than most runs of the CLI, so a program with the
# property STARTS_QUICKLY links their archives instead. The daemon keeps the shared ones, and so
# gets the system's security updates.
file(GLOB archives ${folder}/libabsl_*.a)
foreach(name grpc++ grpc gpr upb address_sorting protobuf)
  list(APPEND archives ${folder}/lib${name}.a)
endforeach()
list(JOIN archives "," archives)
add_library(google_archives INTERFACE IMPORTED)
target_link_libraries(google_archives INTERFACE
                      "-Wl,--start-group,${archives},--end-group" ssl crypto re2 cares z)
set(starts_quickly $<BOOL:$<TARGET_PROPERTY:STARTS_QUICKLY>>)
set(google $<IF:${starts_quickly},google_archives,google_shared>)
set(abseil $<IF:${starts_quickly},google_archives,${abseil}>)
