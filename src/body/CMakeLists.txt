kinarc_sources(kinarc_runtime body_frame.cc joint_ranges.cc lost_joints.cc pose.cc poser.cc skeleton.cc)
kinarc_sources(kinarc improvise.cc strokes.cc vary.cc)
