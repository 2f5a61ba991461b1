kinarc_sources(kinarc blocks.cc jisa_classifier.cc jisa_training.cc joint_features.cc vocabulary.cc)
