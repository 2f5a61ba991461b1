kinarc_sources(kinarc_runtime classifiers.cc decision.cc features.cc live.cc parameters.cc)
kinarc_sources(kinarc calibration.cc examples.cc fitting.cc held_out.cc thresholds.cc train.cc)
