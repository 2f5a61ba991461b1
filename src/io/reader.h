#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/formats.h"
#include "io/source.h"
#include "kinarc/io.h"

namespace kinarc::io {

/// Turns any format's frames into kinarc's: times in seconds, checked.
class Reader final : public FrameReader {
 public:
  /// Labels take a little memory for each frame, so only a reader that is asked to keeps them.
  enum class Labels : std::uint8_t { kIgnore, kKeep };

  Reader(std::unique_ptr<Input> input, ReadOptions options, Labels labels);

  [[nodiscard]] const Rig& rig() const override { return rig_; }
  std::optional<Frame> next() override;

  [[nodiscard]] const Layout& layout() const { return source_->layout(); }
  /// Call it once, after the last frame.
  std::optional<std::vector<Label>> labels();

 private:
  bool read_raw();
  void check_time(double seconds);

  ReadOptions options_;
  std::unique_ptr<Input> input_;
  std::unique_ptr<Source> source_;
  Rig rig_;
  RawFrame frame_;
  bool keeps_labels_;
  std::map<std::string, double, std::less<>> last_seconds_;
  Timeline timeline_;
};

}  // namespace kinarc::io
