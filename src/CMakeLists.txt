# kinarc_runtime loads a model and detects. kinarc adds training, evaluation and file formats.
add_library(kinarc_runtime STATIC)
add_library(kinarc STATIC)
add_library(kinarc::runtime ALIAS kinarc_runtime)
add_library(kinarc::kinarc ALIAS kinarc)

# For the libraries themselves, and for tests and benchmarks that reach inside them.
add_library(kinarc_internal INTERFACE)
target_include_directories(kinarc_internal INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(kinarc_internal INTERFACE Eigen3::Eigen fmt::fmt hwy::hwy)

# Vectors whose size is unknown when compiling cannot be kept in arrays, and SSSE3 adds nothing.
target_compile_definitions(
  kinarc_internal
  INTERFACE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

target_include_directories(kinarc_runtime PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_compile_features(kinarc_runtime PUBLIC cxx_std_20)
target_link_libraries(kinarc_runtime PRIVATE kinarc_internal)
target_link_libraries(kinarc PUBLIC kinarc_runtime PRIVATE kinarc_internal TBB::tbb)

add_subdirectory(base)
add_subdirectory(body)
add_subdirectory(classify)
add_subdirectory(detect)
add_subdirectory(evaluate)
add_subdirectory(io)
add_subdirectory(learn)
add_subdirectory(model)
add_subdirectory(motion)
add_subdirectory(synthetic)
add_subdirectory(train)
add_subdirectory(validation)
