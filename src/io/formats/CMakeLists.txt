kinarc_sources(kinarc columns.cc csv.cc msrc12.cc)
