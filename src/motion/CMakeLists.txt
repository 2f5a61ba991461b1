kinarc_sources(kinarc_runtime pose_stream.cc)
