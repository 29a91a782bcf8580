cmake_minimum_required(VERSION 4.4)
project(tilebase_example CXX)

find_package(tilebase 1 REQUIRED)
add_executable(solve solve.cc)
target_link_libraries(solve tilebase::client tilebase::static_runtime)
