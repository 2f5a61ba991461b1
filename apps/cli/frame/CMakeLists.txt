kinarc_sources(kinarc_cli arguments.cc console.cc json.cc parser.cc signals.cc table.cc)
