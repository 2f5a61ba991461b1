kinarc_tests(base atomic_file_test.cc)
