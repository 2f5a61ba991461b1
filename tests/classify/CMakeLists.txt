kinarc_tests(classify depth_methods_test.cc puppet.cc skeleton_methods_test.cc)
