kinarc_tests(cudi3d equations_test.cc method_test.cc)
