if(TILEBASE_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# A program of the tests in `folders`, which links the further arguments. The test presets select
# by label: `slow` tests are left out of a quick run, and `threads` tests run under ThreadSanitizer.
set(slow_tests "*Slowly:Build.*")
set(threads_tests "WorkerPool*:*Threads*:TableSource*:Bulk.*:CallLoop.*")
function(unit_tests name folders)
  list(TRANSFORM folders APPEND /*_test.cc)
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  add_executable(${name} ${sources})
  target_link_libraries(${name} ${ARGN} GTest::gmock_main)
  target_compile_definitions(${name} PRIVATE TILEBASE_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 1200)
  gtest_discover_tests(${name} TEST_FILTER ${threads_tests} ${discovery} LABELS threads)
  gtest_discover_tests(${name} TEST_FILTER ${slow_tests}-${threads_tests} ${discovery} LABELS slow)
  gtest_discover_tests(${name} TEST_FILTER -${slow_tests}:${threads_tests} ${discovery})
endfunction()

unit_tests(engine_tests core tilebase_engine)
if(TILEBASE_ENGINE_ONLY)
  return()
endif()
unit_tests(builder_tests builder tilebase_builder tilebase_trainer)
unit_tests(service_tests "client;daemon" tilebase_service tilebase_judge)

# Debian's own Python is the one that sees Debian's gRPC and Selenium.
file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file ${end_to_end})
  cmake_path(GET file STEM name)
  add_test(NAME e2e.${name} COMMAND /usr/bin/python3 -B -m unittest -v e2e.${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(e2e.${name} PROPERTIES TIMEOUT 1800 LABELS e2e ENVIRONMENT
                       "TILEBASE_BUILD=${PROJECT_BINARY_DIR};TILEBASE_SANITIZE=${TILEBASE_SANITIZE}")
endforeach()
function(label_end_to_end_tests label)
  list(TRANSFORM ARGN PREPEND e2e.test_)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS ${label})
endfunction()
label_end_to_end_tests(large large_tables)
label_end_to_end_tests(bundle bundle)
label_end_to_end_tests(package package python)
label_end_to_end_tests(slow bounded connections data_sets load long_runs page page_faults rebuild
                       resources)
# It compiles for minutes, so it starts first.
set_tests_properties(e2e.test_python PROPERTIES COST 1000)

if(NOT TILEBASE_SANITIZE)
  find_package(benchmark REQUIRED)
  foreach(program api_probe empty_program inner_loops plain_bfs tune_patterns tune_row_slides
                  tune_zones)
    add_executable(${program} bench/${program}.cc)
  endforeach()
  target_link_libraries(api_probe tilebase_client)
  target_link_libraries(empty_program PkgConfig::grpc PkgConfig::rocksdb)
  target_link_libraries(inner_loops tilebase_engine benchmark::benchmark)
  target_link_libraries(tune_patterns tilebase_tables)
  target_link_libraries(tune_row_slides tilebase_tables)
  target_link_libraries(tune_zones tilebase_search)
endif()
