kinarc_tests(evaluate protocols_test.cc scores_test.cc)
