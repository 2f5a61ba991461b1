kinarc_sources(kinarc excerpt.cc protocols.cc scores.cc)
