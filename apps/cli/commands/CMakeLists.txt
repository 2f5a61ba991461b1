kinarc_sources(kinarc_cli
  detect.cc
  train.cc
)
