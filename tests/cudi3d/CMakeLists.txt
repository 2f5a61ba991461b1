kinarc_tests(cudi3d equations_test.cc)
