# LIBLINEAR is the reference for the linear SVM, and is linked into nothing else.
find_library(LIBLINEAR_LIBRARY linear REQUIRED)
kinarc_tests(linear_svm linear_svm_test.cc)
target_link_libraries(linear_svm_tests PRIVATE "${LIBLINEAR_LIBRARY}")
