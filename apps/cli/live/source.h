#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "frame/arguments.h"
#include "live/frame_sink.h"
#include "live/troubles.h"
#include "live/udp.h"

namespace kinarc::cli {

struct SourceOptions {
  std::optional<Endpoint> osc;  ///< Standard input if there is none.
  std::vector<std::string> joints;
  bool ignore_ids = false;
  ReadOptions reading;
};

void add_source_flags(Arguments& arguments, SourceOptions& options);

/// Feeds the sink with named people's frames in order of time, until the input ends, Ctrl-C is
/// pressed or `done` says so. Then it says what went wrong on the way.
void run_source(const SourceOptions& options, FrameSink& sink, Troubles& troubles,
                const std::function<bool()>& done);

}  // namespace kinarc::cli
