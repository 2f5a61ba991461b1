kinarc_tests(model model_file_test.cc)
