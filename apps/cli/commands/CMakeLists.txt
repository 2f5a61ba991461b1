kinarc_sources(kinarc_cli
  demo.cc
  detect.cc
  evaluate.cc
  train.cc
)
