add_library(kinarc_test_support STATIC)
kinarc_sources(kinarc_test_support allocations.cc files.cc process.cc)
target_include_directories(kinarc_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(kinarc_test_support PRIVATE
  KINARC_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")

kinarc_tests(support support_test.cc)
