find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
pybind11_add_module(_engine NO_EXTRAS ${sources})
target_link_libraries(_engine PRIVATE tilebase_output tilebase_service tilebase_store)
target_link_options(_engine PRIVATE LINKER:--exclude-libs,ALL LINKER:--strip-all)
