#include "flags/detector_flags.h"

#include "base/fail.h"

namespace kinarc::cli {

void add_sensitivity_flag(Arguments& arguments, DetectorOptions& options) {
  const auto set = [&options](const std::string& text) {
    // The last sign, because a class's name may hold one too.
    const std::size_t sign = text.rfind('=');
    const bool overall = sign == std::string::npos;
    double& value = overall ? options.sensitivity : options.class_sensitivity[text.substr(0, sign)];
    parse_value(overall ? text : text.substr(sign + 1), value);
    if (value < 0 || value > 1) fail("{} is not from 0 to 1", value);
  };
  arguments
      .custom("--sensitivity", "[CLASS=]VALUE",
              "From 0 (fewest events) to 1 (most); 0.5 is as trained. May be repeated", set)
      .repeatable();
}

void add_event_flags(Arguments& arguments, DetectorOptions& options, bool& segments) {
  arguments.flag("--segments", segments,
                 "Also print each gesture's end, duration and range of movement");
  arguments.flag("--progress", options.progress,
                 "Also print how far along a gesture is while it is being made");
  add_sensitivity_flag(arguments, options);
}

}  // namespace kinarc::cli
