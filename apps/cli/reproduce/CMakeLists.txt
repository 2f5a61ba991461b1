kinarc_sources(kinarc_cli msrc12.cc msrc12_protocol.cc)
