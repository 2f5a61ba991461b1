kinarc_tests(synthetic performer_test.cc)
