# LIBLINEAR is the reference for the linear SVM, and is linked into nothing else.
find_library(LIBLINEAR_LIBRARY linear REQUIRED)
kinarc_tests(linear_svm linear_svm_test.cc)
target_link_libraries(linear_svm_tests PRIVATE "${LIBLINEAR_LIBRARY}")

# LIBSVM is the reference for MKL in the same way.
find_library(LIBSVM_LIBRARY svm REQUIRED)
find_path(LIBSVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
kinarc_tests(kernel_learners kernels_test.cc mkl_test.cc unsupervised_test.cc)
target_include_directories(kernel_learners_tests SYSTEM PRIVATE "${LIBSVM_INCLUDE_DIR}")
target_link_libraries(kernel_learners_tests PRIVATE "${LIBSVM_LIBRARY}")

kinarc_tests(network network_test.cc)
