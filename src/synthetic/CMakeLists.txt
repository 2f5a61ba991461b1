kinarc_sources(kinarc figure.cc moves.cc performer.cc)
