# cmake_minimum_required alone would not say how to install the toolchain.
file(READ ${CMAKE_CURRENT_LIST_DIR}/deploy/toolchain.txt toolchain_message)
if(CMAKE_VERSION VERSION_LESS 4.4)
  message(FATAL_ERROR "Found CMake ${CMAKE_VERSION}. ${toolchain_message}")
endif()
cmake_minimum_required(VERSION 4.4)
project(tilebase VERSION 1.0.0 LANGUAGES C CXX)

set(min_version_GNU 16)
set(min_version_Clang 22)
if(NOT CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL "${min_version_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR
          "Found ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. ${toolchain_message}")
endif()

option(TILEBASE_TESTS "Build the tests and the benchmark" OFF)
option(TILEBASE_ENGINE_ONLY "Build only the engine, which needs Abseil alone" OFF)
option(TILEBASE_PYTHON "Build the Python package's engine; setup.py sets it" OFF)
option(TILEBASE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TILEBASE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(TILEBASE_CONDA_LIBRARIES "The libraries come from the compiler's conda environment" OFF)
option(TILEBASE_STATIC_RUNTIME "Link libstdc++ statically, to run on systems with an older one" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initializers leave fields to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fstack-protector-strong)
# Later versions mangle one of absl::Cord's constructors differently from the GCC that built it.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fclang-abi-compat=17>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # As on x86-64: text is compared with vectors of signed bytes.
  add_compile_options(-fsigned-char)
endif()
add_link_options(LINKER:--as-needed LINKER:-z,relro)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT TILEBASE_CONDA_LIBRARIES)
  # conda-forge's specs put their environment's headers, such as ICU's, before the system's, and its
  # directory in each binary's RPATH. GCC's built-in specs do neither.
  set(specs ${PROJECT_BINARY_DIR}/builtin.specs)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -dumpspecs OUTPUT_FILE ${specs}
                  COMMAND_ERROR_IS_FATAL ANY)
  add_compile_options(-specs=${specs})
  # Its linker does not search the multiarch directories for indirect dependencies.
  add_link_options(
    LINKER:-rpath-link=/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}:/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  # A shared libstdc++ is found through that RPATH.
  add_link_options($<$<BOOL:${TILEBASE_STATIC_RUNTIME}>:-specs=${specs}>)
endif()
if(TILEBASE_STATIC_RUNTIME)
  # The copy is not exported, so shared libraries keep using the system's. libgcc_s stays shared:
  # exceptions cross between the two, which needs a single unwinder.
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,libstdc++.a
                   LINKER:--version-script=${PROJECT_SOURCE_DIR}/deploy/static_runtime.map)
endif()
if(TILEBASE_SANITIZE OR TILEBASE_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # Debian's gRPC and RocksDB carry no type information for some classes.
  add_compile_options(-fno-sanitize=vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(TILEBASE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(TILEBASE_PYTHON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(abseil REQUIRED IMPORTED_TARGET absl_cord absl_flat_hash_map
                  absl_flat_hash_set absl_statusor absl_str_format absl_strings absl_time)
set(abseil PkgConfig::abseil)
include_directories(SYSTEM deploy/shims)
if(NOT TILEBASE_ENGINE_ONLY)
  include(deploy/libraries.cmake)
endif()

include(GNUInstallDirs)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(TILEBASE_VERSION="${PROJECT_VERSION}")

# A library of the .cc files in `folder`, less main.cc, that links the further arguments.
function(tilebase_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(tilebase_${name} STATIC ${sources})
  target_link_libraries(tilebase_${name} PUBLIC ${ARGN})
endfunction()

add_subdirectory(core)
if(NOT TILEBASE_ENGINE_ONLY)
  foreach(folder proto builder daemon client deploy)
    add_subdirectory(${folder})
  endforeach()
endif()
if(TILEBASE_TESTS OR TILEBASE_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
