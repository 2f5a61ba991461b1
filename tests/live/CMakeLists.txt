kinarc_program_tests(live stages_test.cc)
