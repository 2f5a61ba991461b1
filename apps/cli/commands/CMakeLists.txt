kinarc_sources(kinarc_cli
  classify.cc
  demo.cc
  detect.cc
  evaluate.cc
  train.cc
)
