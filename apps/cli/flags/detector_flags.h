#pragma once

#include "frame/arguments.h"
#include "kinarc/detector.h"

namespace kinarc::cli {

/// --sensitivity, overall or for a class.
void add_sensitivity_flag(Arguments& arguments, DetectorOptions& options);

/// --segments, --progress and --sensitivity.
void add_event_flags(Arguments& arguments, DetectorOptions& options, bool& segments);

}  // namespace kinarc::cli
