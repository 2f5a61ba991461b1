kinarc_sources(kinarc_cli
  detector_flags.cc
  read_flags.cc
  train_flags.cc)
