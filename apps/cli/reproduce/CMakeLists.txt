kinarc_sources(kinarc_cli clip_tables.cc hdm05.cc msr_action3d.cc msrc12.cc msrc12_protocol.cc)
