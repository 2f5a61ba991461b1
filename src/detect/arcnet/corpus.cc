#include "detect/arcnet/corpus.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "detect/arcnet/phases.h"

namespace kinarc::arcnet {
namespace {

// Of a performance that has no point.
constexpr float kFiringShare = 0.65F;
constexpr float kHalfZoneShare = 0.08F;

using stream::Mark;
using stream::Take;

// In ticks.
constexpr float kHalfZone = 3;
constexpr int kLongestPause = 45;
constexpr int kLongestBackground = 120;

/// Half the length of each of the three phases around the firing tick.
float half_zone(const Mark& mark) {
  const auto length = static_cast<float>(mark.end - mark.start);
  return mark.has_point ? std::clamp(length / 8, 1.5F, kHalfZone)
                        : std::max(length * kHalfZoneShare, 1.5F);
}

int phase_at(const Mark& mark, int tick) {
  const float zone = half_zone(mark);
  const auto offset = static_cast<float>(tick - firing_tick(mark));
  if (std::abs(offset) <= zone) return kAtPoint;
  if (std::abs(offset) <= 3 * zone) return offset < 0 ? kJustBefore : kJustAfter;
  if (offset > 0) {
    return 2 * (offset - 3 * zone) <= static_cast<float>(mark.end - firing_tick(mark)) - 3 * zone
               ? kRecovering
               : kSettling;
  }
  const float approach = static_cast<float>(firing_tick(mark) - mark.start) - 3 * zone;
  return std::min<int>(static_cast<int>(3 * static_cast<float>(tick - mark.start) / approach),
                       kClosing);
}

/// Where performances overlap, a tick belongs to the one whose firing tick is nearest.
std::vector<Cue> cues_of(const Take& take) {
  std::vector<Cue> cues(take.poses.size());
  for (int index = 0; const Mark& mark : take.marks) {
    const int firing = firing_tick(mark);
    const auto margin = static_cast<int>(3 * half_zone(mark));
    const int last = std::min(std::max(mark.end, mark.has_point ? firing + margin : 0),
                              static_cast<int>(cues.size()) - 1);
    for (int tick = std::max(std::min(mark.start, firing - margin), 0); tick <= last; ++tick) {
      const int rival = cues[tick].mark;
      if (rival < 0 || std::abs(tick - firing) < std::abs(tick - firing_tick(take.marks[rival]))) {
        cues[tick] = {state_of(mark.gesture, phase_at(mark, tick)), index};
      }
    }
    ++index;
  }
  return cues;
}

/// Runs of ticks with one mark, or none, and one fold.
std::vector<Episode> runs_of(std::size_t index, const Take& take, const std::vector<Cue>& cues) {
  std::vector<Episode> runs;
  for (int tick = 0; tick < static_cast<int>(cues.size()); ++tick) {
    if (runs.empty() || runs.back().mark != cues[tick].mark ||
        runs.back().fold != take.folds[tick]) {
      runs.push_back(
          {.take = index, .begin = tick, .fold = take.folds[tick], .mark = cues[tick].mark});
    }
    runs.back().end = tick + 1;
  }
  return runs;
}

/// Shares out each pause between the performances beside it; what is left is background.
void add_episodes(std::vector<Episode> runs, std::vector<Episode>& episodes) {
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Episode& pause = runs[i];
    if (pause.mark >= 0) continue;
    const bool before = i > 0 && runs[i - 1].fold == pause.fold;
    const bool after = i + 1 < runs.size() && runs[i + 1].fold == pause.fold;
    const int length = pause.end - pause.begin;
    if (before)
      runs[i - 1].end = pause.begin += std::min(kLongestPause, after ? length / 2 : length);
    if (after) runs[i + 1].begin = pause.end -= std::min(kLongestPause, pause.end - pause.begin);
  }
  for (const Episode& run : runs) {
    const int longest = run.mark < 0 ? kLongestBackground : run.end - run.begin;
    for (int begin = run.begin; begin < run.end; begin += longest) {
      episodes.push_back({run.take, begin, std::min(begin + longest, run.end), run.fold, run.mark});
    }
  }
}

body::Pose::Vectors mean_pose(const Take& take) {
  Eigen::Matrix<double, 3, body::kVectorCount> sum = body::Pose::Vectors::Zero().cast<double>();
  for (const body::Pose& pose : take.poses) sum += pose.vectors.cast<double>();
  sum.col(body::kTravel).setZero();
  return (sum / static_cast<double>(take.poses.size())).cast<float>();
}

}  // namespace

int firing_tick(const Mark& mark) {
  if (mark.has_point) return mark.point;
  return mark.start + static_cast<int>(kFiringShare * static_cast<float>(mark.end - mark.start));
}

int tick_along(const Take& take, int from, int to, float share) {
  // Over three ticks and less a little, so that noise adds no length.
  const auto step = [&](int tick) {
    const body::Pose::Vectors change =
        take.poses[std::min(tick + 3, to)].vectors - take.poses[tick].vectors;
    return std::max(change.leftCols<body::kLimbCount>().norm() - 0.04F, 1e-4F);
  };
  float left = 0;
  for (int tick = from; tick < to; ++tick) left += share * step(tick);
  while (from < to && left > 0) left -= step(from++);
  return from;
}

const Mark* Corpus::mark_of(const Episode& episode) const {
  return episode.mark < 0 ? nullptr : &set.takes[episode.take].marks[episode.mark];
}

Corpus::Corpus(const stream::TrainingSet& training_set)
    : set(training_set),
      by_fold_and_class(set.fold_count,
                        std::vector<std::vector<std::size_t>>(set.classes.size() + 1)) {
  for (std::size_t index = 0; index < set.takes.size(); ++index) {
    cues.push_back(cues_of(set.takes[index]));
    mean_poses.push_back(mean_pose(set.takes[index]));
    add_episodes(runs_of(index, set.takes[index], cues.back()), episodes);
  }
  for (std::size_t index = 0; index < episodes.size(); ++index) {
    const Episode& episode = episodes[index];
    const Mark* mark = mark_of(episode);
    const std::size_t kind = mark == nullptr ? set.classes.size() : mark->gesture;
    by_fold_and_class[episode.fold][kind].push_back(index);
  }
  for (int fold = 0; fold < set.fold_count; ++fold) {
    if (std::ranges::count(episodes, fold, &Episode::fold) > 0) filled_folds.push_back(fold);
  }
}

}  // namespace kinarc::arcnet
