#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "live/frame_sink.h"
#include "live/troubles.h"

namespace kinarc::cli {

/// Passes on only frames whose times rise for each person, between one restart and the next.
class ClockGuard final : public FrameSink {
 public:
  /// A longer step is believed only when the next frame follows from it, so that one stray packet
  /// costs nothing.
  static constexpr double kJumpSeconds = 1;

  ClockGuard(FrameSink& next, Troubles& troubles) : next_(next), troubles_(troubles) {}

  void begin(const Rig& rig) override;
  void push(const Frame& frame) override;
  void restart(std::string_view person) override;
  void tick() override { next_.tick(); }
  void end() override { next_.end(); }

  [[nodiscard]] std::size_t remembered() const { return clocks_.size(); }

 private:
  struct Clock {
    double seconds = 0;
    std::uint64_t last_frame = 0;
    std::optional<KeptFrame> doubted;
  };

  void admit(const Frame& frame);
  void settle_doubt(Clock& clock, const Frame& frame);

  FrameSink& next_;
  Troubles& troubles_;
  std::map<std::string, Clock, std::less<>> clocks_;
  std::uint64_t frames_ = 0;
};

}  // namespace kinarc::cli
