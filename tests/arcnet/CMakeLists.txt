kinarc_tests(arcnet_parts parts_test.cc)
kinarc_tests(arcnet TOGETHER detection_test.cc training_test.cc)
