kinarc_tests(validation folds_test.cc matching_test.cc)
