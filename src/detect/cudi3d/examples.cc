#include "detect/cudi3d/examples.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/parallel.h"
#include "base/random.h"
#include "detect/cudi3d/parameters.h"

namespace kinarc::cudi3d {
namespace {

using stream::Mark;

// Neighbouring ticks say nearly the same, so a sample of them does as well as all.
constexpr std::size_t kExamplesOfAClass = 250;
constexpr std::size_t kBackgroundExamples = 4000;

// In ticks.
constexpr int kBeforePoint = 8;
constexpr int kAfterPoint = 2;
constexpr int kUnsureBefore = 6;
constexpr int kUnsureAfter = 6;
/// With no point, a performance can be recognised in this last share of its segment.
constexpr float kLateShare = 0.65F;
constexpr float kStillShare = 0.25F;

constexpr int kUnsure = -1;

struct Candidate {
  Example example;
  float rank = 0;  ///< The lowest are drawn.
};

/// A tick's rank depends on no other tick, so recordings that differ only by rounding give nearly
/// the same sample, and nearly the same model. A shuffle would not.
Candidate candidate(const Example& example, std::uint64_t seed, float chance = 1) {
  const std::uint64_t stream = (std::uint64_t{example.take} << 32U) + example.tick;
  return {example, Random(seed, stream).uniform() / chance};
}

/// At most `limits[output]` of each output's candidates, in order of take and tick.
std::vector<Example> sample(std::vector<Candidate> candidates, std::vector<std::size_t> limits) {
  std::ranges::stable_sort(candidates, {}, &Candidate::rank);
  std::vector<Example> chosen;
  for (const auto& [example, rank] : candidates) {
    if (rank >= 1 || limits[example.output] == 0) continue;
    --limits[example.output];
    chosen.push_back(example);
  }
  std::ranges::sort(chosen, {}, [](const Example& example) {
    return std::tuple(example.take, example.tick, example.output);
  });
  return chosen;
}

/// The first and last tick at which a performance should be recognised.
std::pair<int, int> recognisable(const Mark& mark) {
  if (mark.has_point)
    return {std::max(mark.point - kBeforePoint, mark.start), mark.point + kAfterPoint};
  return {mark.end - static_cast<int>(kLateShare * static_cast<float>(mark.end - mark.start)),
          mark.end};
}

/// For each tick: a class, the background, or kUnsure.
std::vector<int> outputs_of(const stream::Take& take, int background) {
  std::vector<int> outputs(take.poses.size(), background);
  const auto fill = [&](int first, int last, int output) {
    const int stop = std::min(last + 1, static_cast<int>(outputs.size()));
    for (int tick = std::max(first, 0); tick < stop; ++tick) outputs[tick] = output;
  };
  for (const Mark& mark : take.marks) {
    const auto [first, last] = recognisable(mark);
    fill(first - kUnsureBefore, last + kUnsureAfter, kUnsure);
  }
  for (const Mark& mark : take.marks) {
    const auto [first, last] = recognisable(mark);
    fill(first, last, mark.gesture);
  }
  return outputs;
}

}  // namespace

Paths::Paths(const stream::TrainingSet& training_set, motion::Measure path_measure)
    : set(training_set), measure(path_measure), points(set.takes.size()), lengths(points.size()) {
  for (const stream::Take& take : set.takes) marks.push_back(take.marks);
  parallel_for(points.size(), [&](std::size_t take) {
    points[take].reserve(set.takes[take].poses.size());
    for (const body::Pose& pose : set.takes[take].poses) {
      points[take].push_back(motion::path_point(pose, set.parts));
    }
    lengths[take] = motion::lengths_along(points[take], measure);
  });
}

Stretch Paths::between(std::size_t take, int from, int to) const {
  return {static_cast<float>(lengths[take][to] - lengths[take][from]),
          static_cast<float>(to - from)};
}

std::vector<Stretch> mean_stretches(const Paths& paths, const Marks& marks, int Mark::* from,
                                    int Mark::* to) {
  std::vector<Stretch> means(paths.set.classes.size());
  std::vector<float> counts(means.size());
  for (std::size_t take = 0; take < paths.set.takes.size(); ++take) {
    for (const Mark& mark : marks[take]) {
      const Stretch stretch = paths.between(take, mark.*from, mark.*to);
      Stretch& mean = means[mark.gesture];
      const float count = ++counts[mark.gesture];
      mean.length += (stretch.length - mean.length) / count;
      mean.ticks += (stretch.ticks - mean.ticks) / count;
    }
  }
  return means;
}

std::vector<float> window_sizes(std::vector<float> class_lengths, const Cudi3dOptions& options) {
  std::vector<float> sizes = std::move(class_lengths);
  std::ranges::sort(sizes);
  const float mean =
      std::accumulate(sizes.begin(), sizes.end(), 0.0F) / static_cast<float>(sizes.size());
  switch (options.windows) {
    case Cudi3dOptions::Windows::kAverage:
      sizes = {mean};
      break;
    case Cudi3dOptions::Windows::kMinimum:
      sizes = {sizes.front()};
      break;
    case Cudi3dOptions::Windows::kThree:
      sizes = {sizes.front(), mean, sizes.back()};
      break;
    case Cudi3dOptions::Windows::kEach:
      break;
  }
  const std::size_t count = std::min(sizes.size(), kMostClassifiers);
  std::vector<float> chosen;
  for (std::size_t index = 0; index < count; ++index) {
    const float size = sizes[index * (sizes.size() - 1) / std::max<std::size_t>(count - 1, 1)];
    chosen.push_back(std::clamp(size * static_cast<float>(options.window_scale), kSmallestWindow,
                                kLargestWindow));
  }
  return chosen;
}

std::vector<Example> literal_examples(const Paths& paths, float size, std::uint64_t seed) {
  std::vector<Candidate> candidates;
  for (std::size_t index = 0; index < paths.set.takes.size(); ++index) {
    const stream::Take& take = paths.set.takes[index];
    for (const Mark& mark : take.marks) {
      for (int tick = mark.start; tick <= mark.point; ++tick) {
        if (paths.between(index, mark.start, tick).length < size) continue;
        candidates.push_back(candidate({index, tick, mark.gesture, take.folds[mark.point]}, seed));
      }
    }
  }
  return sample(std::move(candidates), std::vector(paths.set.classes.size(), kExamplesOfAClass));
}

std::vector<Example> timed_examples(const Paths& paths, std::uint64_t seed) {
  const auto background = static_cast<int>(paths.set.classes.size());
  std::vector<Candidate> candidates;
  for (std::size_t index = 0; index < paths.set.takes.size(); ++index) {
    const stream::Take& take = paths.set.takes[index];
    const std::vector<int> outputs = outputs_of(take, background);
    for (int tick = 0; tick < std::ssize(outputs); ++tick) {
      if (outputs[tick] == kUnsure) continue;
      // A still body has the same window as on the tick before.
      const bool still = tick > 0 && paths.between(index, tick - 1, tick).length == 0;
      const float chance = still && outputs[tick] == background ? kStillShare : 1;
      candidates.push_back(candidate({index, tick, outputs[tick], take.folds[tick]}, seed, chance));
    }
  }
  std::vector limits(paths.set.classes.size(), kExamplesOfAClass);
  limits.push_back(kBackgroundExamples);
  return sample(std::move(candidates), std::move(limits));
}

}  // namespace kinarc::cudi3d
