kinarc_program_tests(cli frame_test.cc)

# The commands from outside, with python-osc as an independent peer. `make test` sets this up.
set(KINARC_TEST_PYTHON "" CACHE FILEPATH "A Python with the packages of requirements-dev.txt")
add_test(NAME commands
  COMMAND "${KINARC_TEST_PYTHON}" -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(commands PROPERTIES
  ENVIRONMENT "KINARC=$<TARGET_FILE:kinarc_program>" COST 100)
if(NOT KINARC_TEST_PYTHON)
  set_tests_properties(commands PROPERTIES DISABLED ON)
endif()
