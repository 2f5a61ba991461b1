find_package(GTest REQUIRED)
include(GoogleTest)

# One test program for a folder, which mirrors a folder of the source tree.
function(kinarc_tests name)
  add_executable(${name}_tests)
  kinarc_sources(${name}_tests ${ARGN})
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_tests PRIVATE kinarc kinarc_internal GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list_file IN LISTS folders)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
