kinarc_sources(kinarc VECTORISED matrix.cc)
kinarc_sources(kinarc linear_svm.cc)
