kinarc_sources(kinarc_runtime atomic_file.cc)
kinarc_sources(kinarc parallel.cc)
