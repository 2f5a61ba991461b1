#include "io/clips/segments.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

class DepthSegment final : public DepthReader {
 public:
  DepthSegment(std::unique_ptr<DepthReader> whole, std::size_t first, std::size_t frames)
      : whole_(std::move(whole)), first_(first), frames_(frames) {}

  [[nodiscard]] Shape shape() const override {
    return {frames_, whole_->shape().rows, whole_->shape().columns};
  }
  void read(std::size_t frame, std::span<std::uint16_t> millimetres) override {
    whole_->read(first_ + frame, millimetres);
  }

 private:
  std::unique_ptr<DepthReader> whole_;
  std::size_t first_;
  std::size_t frames_;
};

}  // namespace

ClipSource segment_source(const Recording& recording, const Label& label) {
  if (!label.start || !label.end) {
    fail("{}: the label {} at {} s has no start and end, so no clip can be cut for it",
         recording.name, shown(label.name), label.due());
  }
  return {.name = fmt::format("{} {:.2f}-{:.2f} s{}", recording.name, *label.start, *label.end,
                              recording.tracks.size() > 1 ? ", person " + label.person : ""),
          .label = label.name,
          .subject = recording.subject,
          .recording = recording.name};
}

Clip cut_segment(const Clip& whole, const Label& label) {
  // Labels are often written with fewer digits than the frames' times.
  constexpr double kRounding = 1e-3;
  const std::vector<double>& times = whole.track.times;
  const auto begin = std::ranges::lower_bound(times, label.start.value_or(0) - kRounding);
  const auto end = std::upper_bound(begin, times.end(), label.end.value_or(0) + kRounding);
  const auto first = static_cast<std::size_t>(begin - times.begin());
  const auto frames = static_cast<std::size_t>(end - begin);
  const std::size_t joints = whole.rig.joints.size();
  const auto points = std::span(whole.track.points).subspan(first * joints, frames * joints);
  Clip clip{whole.rig, {whole.track.person, {begin, end}, {points.begin(), points.end()}}};
  if (!whole.depth) return clip;
  const auto open = [open_whole = whole.depth->open, first, frames, all = times.size()] {
    std::unique_ptr<DepthReader> video = open_whole();
    if (video->shape().frames != all) {
      fail("the depth video has {} frames and the skeleton has {}; they must be equal",
           video->shape().frames, all);
    }
    return std::make_unique<DepthSegment>(std::move(video), first, frames);
  };
  clip.depth = Depth{.open = open, .camera = whole.depth->camera};
  return clip;
}

}  // namespace kinarc::io
