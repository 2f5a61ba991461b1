#include "io/reader.h"

#include <algorithm>

#include "base/fail.h"
#include "io/text.h"

namespace kinarc::io {

Reader::Reader(std::unique_ptr<Input> input, ReadOptions options, Labels labels)
    : options_(std::move(options)),
      input_(std::move(input)),
      source_(format_of(*input_).open(*input_, options_)),
      rig_{layout().joints, layout().dimensions, options_.up},
      keeps_labels_(labels == Labels::kKeep) {
  frame_.points.resize(rig_.joints.size());
}

std::optional<Frame> Reader::next() {
  if (!source_->read(frame_)) {
    if (last_seconds_.empty() && !input_->live()) fail("{}: has no frames", input_->name());
    return std::nullopt;
  }
  const TimeUnit unit = layout().time_unit.value_or(TimeUnit::kSeconds);
  if (unit == TimeUnit::kFrames && !options_.rate_hz)
    fail("{}: has no times; give --rate", input_->name());
  const double seconds =
      frame_.time.value / (unit == TimeUnit::kFrames ? *options_.rate_hz : per_second(unit));
  double& last = last_seconds_.try_emplace(frame_.person, seconds).first->second;
  if (seconds < last) {
    input_->fail("time goes backwards, from {} to {} s; sort the rows by time", last, seconds);
  }
  last = seconds;
  if (keeps_labels_) timeline_.ticks.push_back({seconds, frame_.number.value_or(0)});
  return Frame{seconds, frame_.person, frame_.points};
}

std::optional<std::vector<Label>> Reader::labels() {
  std::ranges::sort(timeline_.ticks);
  for (const auto& [person, seconds] : last_seconds_) timeline_.people.insert(person);
  const auto path = find_label_file(input_->path());
  if (!path) return source_->labels(timeline_);
  Input file(*path, options_.encoding);
  return read_labels(file, timeline_, options_);
}

}  // namespace kinarc::io
