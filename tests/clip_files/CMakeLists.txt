kinarc_program_tests(clip_files clip_commands_test.cc clip_papers_test.cc depth_files_test.cc ../classify/puppet.cc)
target_link_libraries(clip_files_tests PRIVATE ZLIB::ZLIB "${SPNG_LIBRARY}")
