kinarc_sources(kinarc body_trace.cc elastic.cc extremities.cc part_kernel.cc)
