kinarc_tests(evaluate scores_test.cc)
