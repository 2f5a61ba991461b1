#pragma once

#include <functional>
#include <string_view>

namespace kinarc {

/// How a long job runs. Neither field changes its result.
struct WorkOptions {
  int threads = 0;  ///< 0 uses every core.
  /// Told the share done, from 0 to 1: from any thread, one call at a time. Throw to cancel the
  /// job.
  std::function<void(std::string_view stage, double done)> progress;
};

}  // namespace kinarc
