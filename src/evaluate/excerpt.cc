#include "evaluate/excerpt.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinarc {

Recording excerpt(const Recording& recording, double from_seconds, double to_seconds) {
  if (std::isinf(from_seconds) && std::isinf(to_seconds)) return recording;
  Recording part{.name = recording.name, .subject = recording.subject, .rig = recording.rig};
  const auto joints = static_cast<std::ptrdiff_t>(recording.rig.joints.size());
  double first = std::numeric_limits<double>::infinity();
  double last = -first;
  for (const Track& track : recording.tracks) {
    const auto begin = std::ranges::lower_bound(track.times, from_seconds);
    const auto end = std::ranges::lower_bound(track.times, to_seconds);
    if (begin == end) continue;
    const auto points = track.points.begin() + ((begin - track.times.begin()) * joints);
    part.tracks.push_back(
        {track.person, {begin, end}, {points, points + ((end - begin) * joints)}});
    first = std::min(first, *begin);
    last = std::max(last, *std::prev(end));
  }
  if (!recording.labels) return part;
  part.labels.emplace();
  for (Label label : *recording.labels) {
    if (part.tracks.empty() || label.due() < from_seconds || label.due() >= to_seconds) continue;
    for (std::optional<double>* time : {&label.start, &label.end, &label.point}) {
      if (*time) *time = std::clamp(**time, first, last);
    }
    part.labels->push_back(std::move(label));
  }
  return part;
}

std::vector<Recording> training_side(std::span<const Recording> recordings,
                                     const validation::Folds& folds, int held_out) {
  std::vector<validation::Folds::Piece> stretches;
  for (const auto& piece : folds.pieces) {
    if (piece.fold == held_out) continue;
    const bool goes_on = !stretches.empty() && stretches.back().recording == piece.recording &&
                         stretches.back().to_seconds == piece.from_seconds;
    if (!goes_on) stretches.push_back(piece);
    stretches.back().to_seconds = piece.to_seconds;
  }
  std::vector<Recording> side;
  for (const auto& stretch : stretches) {
    Recording part =
        excerpt(recordings[stretch.recording], stretch.from_seconds, stretch.to_seconds);
    if (!part.tracks.empty()) side.push_back(std::move(part));
  }
  return side;
}

}  // namespace kinarc
