#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/joints.h"
#include "live/frame_sink.h"
#include "live/protocol.h"

namespace kinarc::cli {

/// Turns packets of any protocol into frames with the standard joints. One protocol has the floor
/// at a time.
class OscReader final : private DecoderOutput {
 public:
  /// `joints` names those of senders that do not.
  OscReader(ReadOptions options, const std::vector<std::string>& joints, FrameSink& sink,
            Troubles& troubles);

  void take(std::span<char> packet, double now);
  /// Call it when packets pause.
  void flush();

 private:
  void frame(const SentFrame& frame) override;
  void replaced(std::string_view person) override { sink_.restart(person); }
  void trouble(Trouble trouble, std::string_view cause) override { troubles_.add(trouble, cause); }

  bool decode(const OscMessage& message);
  void adopt_layout(const SentFrame& frame);

  ReadOptions options_;
  FrameSink& sink_;
  Troubles& troubles_;
  std::vector<std::unique_ptr<Decoder>> decoders_;
  double now_ = 0;
  const Decoder* speaking_ = nullptr;
  const Decoder* holder_ = nullptr;  ///< The one that gave the last frame that was used.
  double held_at_ = 0;
  std::optional<double> understood_at_;

  std::vector<std::string> names_;
  int dimensions_ = 0;
  std::unique_ptr<io::JointMaker> maker_;  ///< Null while the layout is refused.
  std::string refusal_;
  std::vector<Point> points_;
};

}  // namespace kinarc::cli
