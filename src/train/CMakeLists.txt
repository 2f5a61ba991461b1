kinarc_sources(kinarc report.cc trainers.cc)
