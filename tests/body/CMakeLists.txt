kinarc_tests(body pose_test.cc pose_stream_test.cc)
