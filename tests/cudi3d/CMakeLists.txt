kinarc_tests(cudi3d equations_test.cc method_test.cc)
kinarc_program_tests(reproduce_msrc12 reproduce_test.cc)
