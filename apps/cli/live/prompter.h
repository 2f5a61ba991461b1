#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kinarc/io.h"

namespace kinarc::cli {

struct PromptOptions {
  std::vector<std::string> gestures;
  int repeats = 5;
  double window_seconds = 4;
  double background_seconds = 30;
};

struct Cue {
  enum class Kind : std::uint8_t { kPlace, kReady, kGo, kRest, kFree, kDone };

  Kind kind = Kind::kPlace;
  std::string gesture;  ///< For ready, go and rest.
  double seconds = 0;   ///< How long it lasts.
  double until = 0;     ///< On the recording's clock.
};

/// Leads one performer through the gestures in turn, then free movement, and labels what they do.
/// It runs on the frames' clock, so it waits while nobody is tracked.
class Prompter {
 public:
  struct Listener {
    std::function<void(const Cue&)> cued;
    std::function<void(const std::vector<Label>&)> labelled;
    /// No movement was seen. It is asked for again later, up to `repeats` more times in all.
    std::function<void(const std::string& gesture, bool again)> missed;
  };

  Prompter(const PromptOptions& options, Listener listener);

  void begin(const Rig& rig) { rig_ = rig; }
  void push(const Frame& frame);
  /// Labels a performance that the end of the input cut short.
  void end();

  [[nodiscard]] bool done() const { return cues_.front().kind == Cue::Kind::kDone; }
  [[nodiscard]] const Cue& cue() const { return cues_.front(); }
  [[nodiscard]] double seconds_left() const {
    return started_ ? cue().until - now_ : cue().seconds;
  }
  [[nodiscard]] std::size_t performances_left() const;

 private:
  void schedule(const std::string& gesture);
  void start_cue();
  void label_performance(const std::string& gesture);

  PromptOptions options_;
  Listener listener_;
  Rig rig_;
  std::deque<Cue> cues_;
  bool started_ = false;
  double now_ = 0;
  double go_from_ = 0;
  double go_until_ = 0;
  std::map<std::string, Track, std::less<>> tracks_;  ///< Since the last "ready".
  std::map<std::string, int> misses_;
  std::vector<Label> labels_;
};

}  // namespace kinarc::cli
