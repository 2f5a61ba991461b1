kinarc_sources(kinarc_runtime arcnet.cc history.cc parameters.cc perception.cc trigger.cc)
kinarc_sources(kinarc calibration.cc corpus.cc fit.cc habits.cc scene.cc train.cc)
