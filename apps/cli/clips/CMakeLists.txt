kinarc_sources(kinarc_cli clip_flags.cc clip_text.cc joint_figure.cc)
