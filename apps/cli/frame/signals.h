#pragma once

namespace kinarc::cli {

/// From now on Ctrl-C, a closed pipe and the like remove unfinished files before they end the
/// program.
void handle_signals();

/// While one exists, the first Ctrl-C or termination signal only asks the program to stop, so that
/// a live command can finish its work. A second one ends the program.
class StopRequest {
 public:
  StopRequest();
  StopRequest(const StopRequest&) = delete;
  StopRequest& operator=(const StopRequest&) = delete;
  ~StopRequest();

  [[nodiscard]] static bool made();
};

}  // namespace kinarc::cli
