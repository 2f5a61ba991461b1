kinarc_sources(kinarc_runtime VECTORISED ensemble.cc)
kinarc_sources(kinarc VECTORISED matrix.cc network.cc)
kinarc_sources(kinarc linear_svm.cc)
kinarc_sources(kinarc decompose.cc isa.cc kernel_ridge.cc kmeans.cc mkl.cc pca.cc rows.cc
  VECTORISED distances.cc log_moments.cc)
