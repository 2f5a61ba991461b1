// The MSRC-12 data set's own files: frames in data/NAME.csv, action points in data/NAME.tagstream
// and, if Hussein and others' segments have been added, first and last frames in sepinst/NAME.sep.

#include <algorithm>
#include <array>

#include "io/formats.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

constexpr std::size_t kMsrcJoints = 20;
constexpr std::size_t kMsrcValues = 1 + 4 * kMsrcJoints;
/// The tags count in ticks of the recording machine's performance counter.
constexpr double kTicksPerMillisecond = 49875;
/// Two tags closer than this many seconds mark one performance.
constexpr double kSameTag = 0.1;

using Segment = std::array<double, 2>;  // The first and the last frame, from 0.

bool is_msrc12(Input& input) {
  if (input.live()) return false;
  std::string_view line = input.head().substr(0, input.head().find_first_of("\r\n"));
  std::size_t values = 0;
  while (parse_number(take_word(line))) ++values;
  return values == kMsrcValues;
}

std::vector<Segment> read_segments(const std::filesystem::path& path, double last_frame) {
  std::vector<Segment> segments;
  Input input(path);
  while (const auto line = input.filled_line()) {
    input.numbers(*line, segments.emplace_back());
    for (double& frame : segments.back()) frame = frame >= 1 ? std::min(frame - 1, last_frame) : 0;
  }
  return segments;
}

/// Of the segments that hold the frame, the one whose middle is nearest.
std::optional<Segment> segment_around(const std::vector<Segment>& segments, double frame) {
  const auto offset = [&](const Segment& s) { return std::abs((s[0] + s[1]) / 2 - frame); };
  std::optional<Segment> best;
  for (const Segment& segment : segments) {
    const bool holds = segment[0] <= frame && frame <= segment[1];
    if (holds && (!best || offset(segment) < offset(*best))) best = segment;
  }
  return best;
}

const Timeline::Tick& nearest_tick(const Timeline& timeline, double seconds) {
  const auto& ticks = timeline.ticks;
  const auto after = std::ranges::lower_bound(ticks, seconds, {}, &Timeline::Tick::seconds);
  if (after == ticks.begin()) return *after;
  const bool earlier =
      after == ticks.end() || seconds - after[-1].seconds <= after->seconds - seconds;
  return earlier ? after[-1] : *after;
}

class Msrc12Source final : public Source {
 public:
  Msrc12Source(Input& input, const ReadOptions& /*options*/) : input_(input) {
    layout_.joints = numbered_joints(kMsrcJoints);
    layout_.rig = "kinect1";
    layout_.time_unit = TimeUnit::kMicroseconds;
    layout_.subject = word_after("p", input.path());
  }

  // The clock and the frame numbers start at the first tracked frame, as the segments count.
  bool read(RawFrame& frame) override {
    std::array<double, kMsrcValues> values{};
    bool tracked = false;
    do {
      const auto line = input_.filled_line();
      if (!line && frames_ > 0) return false;
      if (!line) break;  // One file of the set has no tracked frame; it reads as one empty frame.
      input_.numbers(*line, values);
      for (std::size_t joint = 0; joint < kMsrcJoints; ++joint) {
        const double* xyz = &values[1 + 4 * joint];
        frame.points[joint] = make_point(input_, xyz[0], xyz[1], xyz[2]);
        tracked = tracked || xyz[0] != 0 || xyz[1] != 0 || xyz[2] != 0;
      }
    } while (!tracked && frames_ == 0);
    if (frames_ == 0) first_microsecond_ = values[0];
    ever_tracked_ = ever_tracked_ || tracked;
    frame.time = {values[0] - first_microsecond_};
    frame.number = frames_++;
    return true;
  }

  std::optional<std::vector<Label>> labels(const Timeline& timeline) override {
    const std::filesystem::path folder = input_.path().parent_path();
    const std::filesystem::path stem = input_.path().stem();
    const auto tags = find_file(folder, std::filesystem::path(stem) += ".tagstream");
    if (!tags) return std::nullopt;
    if (!ever_tracked_) return std::vector<Label>();
    const auto file = find_file(folder / ".." / "sepinst", std::filesystem::path(stem) += ".sep");
    std::optional<std::vector<Segment>> segments;
    if (file) segments = read_segments(*file, frames_ - 1);
    Input input(*tags);
    return read_tags(input, timeline, segments);
  }

 private:
  std::vector<Label> read_tags(Input& input, const Timeline& timeline,
                               const std::optional<std::vector<Segment>>& segments) const {
    std::vector<Label> labels;
    input.filled_line();
    while (const auto line = input.filled_line()) {
      const std::size_t split = line->find(';');
      if (split == std::string_view::npos) input.fail("a tag should read TICK;NAME; correct it");
      std::string_view name = line->substr(split + 1);
      const double ticks = input.number(line->substr(0, split));
      const double microsecond = (ticks * 1000 + kTicksPerMillisecond / 2) / kTicksPerMillisecond;
      const Timeline::Tick& tick = nearest_tick(timeline, (microsecond - first_microsecond_) / 1e6);
      const bool repeated = !labels.empty() && tick.seconds - labels.back().due() < kSameTag;
      const auto segment = segments ? segment_around(*segments, tick.number) : std::nullopt;
      if (microsecond < first_microsecond_ || repeated || (segments && !segment)) continue;
      Label& label = labels.emplace_back(Label{input.clean_name(take_word(name))});
      label.point = tick.seconds;
      if (!segment) continue;
      label.start = timeline.ticks.at(static_cast<std::size_t>((*segment)[0])).seconds;
      label.end = timeline.ticks.at(static_cast<std::size_t>((*segment)[1])).seconds;
    }
    return labels;
  }

  Input& input_;
  double frames_ = 0;
  double first_microsecond_ = 0;
  bool ever_tracked_ = false;
};

}  // namespace

extern const Format kMsrc12Format = {"MSRC-12", ".csv", is_msrc12, open_as<Msrc12Source>};

}  // namespace kinarc::io
