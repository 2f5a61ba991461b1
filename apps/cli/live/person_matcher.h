#pragma once

#include <cstdint>
#include <vector>

#include "live/frame_sink.h"

namespace kinarc::cli {

/// Names the people of frames that name nobody, "0", "1" and so on, by where they stand. The bodies
/// of one moment must share their time. Unlike io::Follower, it passes a body on without waiting
/// for the rest of its moment.
class PersonMatcher final : public FrameSink {
 public:
  /// With `ignore_names`, it matches every frame, for trackers whose ids are places in a list.
  PersonMatcher(FrameSink& next, bool ignore_names) : next_(next), ignore_names_(ignore_names) {}

  void begin(const Rig& rig) override;
  void push(const Frame& frame) override;
  void restart(std::string_view person) override { next_.restart(person); }
  void tick() override { next_.tick(); }
  void end() override;

 private:
  void follow(KeptFrame& known, const Frame& frame);
  void place_strangers();

  FrameSink& next_;
  bool ignore_names_;
  std::vector<KeptFrame> known_;  ///< Each person's newest frame.
  /// Bodies of the newest moment that are near nobody. Who they are is clear once it is complete.
  std::vector<KeptFrame> strangers_;
  std::uint64_t named_ = 0;
};

}  // namespace kinarc::cli
