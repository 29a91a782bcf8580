find_program(PROTOC protoc REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/tilebase/v1/solver)
add_custom_command(
  OUTPUT ${generated}.pb.h ${generated}.pb.cc ${generated}.grpc.pb.h ${generated}.grpc.pb.cc
  COMMAND ${PROTOC} -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=. --grpc_out=.
          --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} tilebase/v1/solver.proto
  DEPENDS tilebase/v1/solver.proto)

add_library(tilebase_proto STATIC ${generated}.pb.cc ${generated}.grpc.pb.cc)
target_include_directories(tilebase_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(tilebase_proto PUBLIC $<BUILD_INTERFACE:${google}>
                      $<INSTALL_INTERFACE:PkgConfig::tilebase_grpc>)
set_target_properties(tilebase_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)

set(health ${CMAKE_CURRENT_BINARY_DIR}/grpc/health/v1/health)
add_custom_command(
  OUTPUT ${health}.pb.h ${health}.pb.cc
  COMMAND ${PROTOC} -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=. grpc/health/v1/health.proto
  DEPENDS grpc/health/v1/health.proto)
# No code refers to these descriptors, so the linker would leave them out of an archive.
add_library(tilebase_health_descriptors OBJECT ${health}.pb.cc)
target_link_libraries(tilebase_health_descriptors PRIVATE tilebase_proto)
