kinarc_sources(kinarc VECTORISED matrix.cc)
