#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kinarc/io.h"

namespace kinarc::cli {

/// A stage of a live stream: source, PersonMatcher, ClockGuard, then the command's own.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// Comes before the first frame, and again if the sender's joints change. Throws Error to refuse
  /// the rig.
  virtual void begin(const Rig& rig) = 0;
  /// The person is empty if the tracker gave none.
  virtual void push(const Frame& frame) = 0;
  /// The person's next frame does not follow from their last, and may be on another clock.
  virtual void restart(std::string_view person) = 0;
  /// Comes about ten times a second, with or without frames.
  virtual void tick() = 0;
  virtual void end() = 0;
};

/// A frame that owns its data.
struct KeptFrame {
  double seconds = 0;
  std::string person;
  std::vector<Point> joints;

  static KeptFrame of(const Frame& frame) {
    return {frame.seconds, std::string(frame.person), {frame.joints.begin(), frame.joints.end()}};
  }
  [[nodiscard]] Frame view() const { return {seconds, person, joints}; }
};

}  // namespace kinarc::cli
