tilebase_library(builder . tilebase_store)

add_executable(tilebase-build main.cc)
target_link_libraries(tilebase-build tilebase_builder CLI11::CLI11)

tilebase_library(trainer trainer tilebase_engine)
add_executable(tilebase-train trainer/main.cc)
target_link_libraries(tilebase-train tilebase_trainer)
