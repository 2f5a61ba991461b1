kinarc_sources(kinarc folds.cc matching.cc)
