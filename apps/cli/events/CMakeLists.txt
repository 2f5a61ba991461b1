kinarc_sources(kinarc_cli event_text.cc ordered_output.cc report_text.cc roster.cc scores_text.cc)
