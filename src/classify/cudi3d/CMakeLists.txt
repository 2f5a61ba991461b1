kinarc_sources(kinarc clip_path.cc offline.cc)
