kinarc_tests(motion hif3d_reference.cc hif3d_test.cc path_test.cc)
