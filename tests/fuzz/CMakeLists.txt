foreach(reader plain csv jsonl)
  add_executable(fuzz_${reader} reader_fuzz.cc)
  target_link_libraries(fuzz_${reader} tilebase_judge)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  # With no format given, the plain target also covers telling the format from the content.
  string(REPLACE plain "" format ${reader})
  target_compile_definitions(fuzz_${reader} PRIVATE FUZZED_FORMAT="${format}")
endforeach()

add_executable(fuzz_reply reply_fuzz.cc)
target_link_libraries(fuzz_reply tilebase_puzzle)
target_link_options(fuzz_reply PRIVATE -fsanitize=fuzzer)
