kinarc_sources(kinarc_runtime pose_stream.cc)
kinarc_sources(kinarc_runtime path.cc VECTORISED hif3d.cc)
