#include "detect/arcnet/habits.h"

#include <algorithm>
#include <limits>

#include "body/limbs.h"
#include "detect/arcnet/corpus.h"

namespace kinarc::arcnet {
namespace {

constexpr int kApproachPoses = 6;
constexpr int kRoutePoses = 12;
/// Every pair of outlines is compared, so big sets are thinned to about this many.
constexpr std::size_t kMostOutlines = 1000;

/// An image this many times as far from a class as the original is from its own still passes.
constexpr float kMirrorSlack = 1.5F;
/// So does one within this share of its own size, however alike the examples are.
constexpr float kMirrorShare = 0.35F;
/// In units of a performance's own size: how far its reverse must be from every example.
constexpr float kOneWayDistance = 1.0F;

/// One performance in a few poses, which are cheap to compare.
struct Outline {
  using Approach = Eigen::Matrix<float, 3 * body::kVectorCount, kApproachPoses>;
  using Route = Eigen::Matrix<float, 3 * body::kLimbCount, kRoutePoses>;

  int gesture = 0;
  int fold = 0;
  Approach approach;  ///< At even times up to the firing tick.
  Approach mirrored_approach;
  Route route;  ///< The limbs, at even steps along the whole arc.
};

Outline outline_of(const stream::Take& take, const stream::Mark& mark) {
  Outline outline{.gesture = mark.gesture, .fold = take.folds[mark.point]};
  for (int i = 0; i < kApproachPoses; ++i) {
    const int tick = mark.start + (firing_tick(mark) - mark.start) * (i + 1) / kApproachPoses;
    outline.approach.col(i) = take.poses[tick].vectors.reshaped();
    outline.mirrored_approach.col(i) = body::mirrored(take.poses[tick].vectors).reshaped();
  }
  for (int i = 0; i < kRoutePoses; ++i) {
    const int tick =
        tick_along(take, mark.start, mark.end, (static_cast<float>(i) + 0.5F) / kRoutePoses);
    outline.route.col(i) = take.poses[tick].vectors.leftCols<body::kLimbCount>().reshaped();
  }
  return outline;
}

std::vector<Outline> outlines_of(const stream::TrainingSet& set) {
  std::vector<std::size_t> counts(set.classes.size());
  for (const stream::Take& take : set.takes) {
    for (const stream::Mark& mark : take.marks) ++counts[mark.gesture];
  }
  const std::size_t most = std::max<std::size_t>(kMostOutlines / counts.size(), 5);
  std::vector<std::size_t> seen(counts.size());
  std::vector<Outline> outlines;
  for (const stream::Take& take : set.takes) {
    for (const stream::Mark& mark : take.marks) {
      const std::size_t stride = (counts[mark.gesture] + most - 1) / most;
      if (seen[mark.gesture]++ % stride == 0) outlines.push_back(outline_of(take, mark));
    }
  }
  return outlines;
}

/// How the mirror images of one class's examples compare with the examples of other folds.
struct MirrorVotes {
  std::vector<int> like;  ///< For each class: the images that would pass for one of it.
  int other_hand = 0;     ///< Examples that fit their own class far better when mirrored.
  int examples = 0;

  [[nodiscard]] int favourite() const {
    return static_cast<int>(std::ranges::max_element(like) - like.begin());
  }
};

std::vector<MirrorVotes> mirror_votes(std::span<const Outline> outlines, std::size_t classes) {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  std::vector<MirrorVotes> votes(classes, {.like = std::vector<int>(classes)});
  for (const Outline& one : outlines) {
    float to_own = kFar;
    std::vector<float> image_to(classes, kFar);
    for (const Outline& other : outlines) {
      if (other.fold == one.fold) continue;
      float& nearest = image_to[other.gesture];
      nearest = std::min(nearest, (one.mirrored_approach - other.approach).norm());
      if (other.gesture == one.gesture)
        to_own = std::min(to_own, (one.approach - other.approach).norm());
    }
    MirrorVotes& vote = votes[one.gesture];
    ++vote.examples;
    if (to_own == kFar) continue;
    const auto nearest = std::ranges::min_element(image_to);
    const float size = (one.approach.colwise() - one.approach.col(0)).norm();
    if (*nearest < std::max(kMirrorSlack * to_own, kMirrorShare * size))
      ++vote.like[nearest - image_to.begin()];
    if (image_to[one.gesture] < 0.75F * to_own) ++vote.other_hand;
  }
  return votes;
}

std::vector<std::optional<int>> find_mirrors(std::span<const Outline> outlines,
                                             std::size_t classes) {
  const std::vector<MirrorVotes> votes = mirror_votes(outlines, classes);
  std::vector<std::optional<int>> mirror(classes);
  for (int gesture = 0; const MirrorVotes& vote : votes) {
    const int twin = vote.favourite();
    const bool mutual = votes[twin].favourite() == gesture && 3 * vote.like[twin] >= vote.examples;
    const bool either_hand = twin == gesture && vote.like[twin] >= 3 && vote.other_hand > 0;
    if (mutual || either_hand) mirror[gesture] = twin;
    ++gesture;
  }
  return mirror;
}

/// A class is one-way if three in four of its examples are.
std::vector<bool> find_one_way(std::span<const Outline> outlines, std::size_t classes) {
  std::vector<int> balance(classes);
  for (const Outline& one : outlines) {
    const Outline::Route backwards = one.route.rowwise().reverse();
    const float limit = kOneWayDistance * (one.route.colwise() - one.route.rowwise().mean()).norm();
    const bool passes = std::ranges::any_of(
        outlines, [&](const Outline& other) { return (backwards - other.route).norm() <= limit; });
    balance[one.gesture] += passes ? -3 : 1;
  }
  std::vector<bool> one_way(classes);
  for (std::size_t gesture = 0; gesture < classes; ++gesture)
    one_way[gesture] = balance[gesture] > 0;
  return one_way;
}

float widest(const body::Excursions& excursions, body::Parts part) {
  float result = 0;
  for (int v = 0; v < body::kVectorCount; ++v) {
    if (body::kVectors[v].part == part) result = std::max(result, excursions[v]);
  }
  return result;
}

/// Whether, in most examples of some class, the legs move far, and far enough beside the arms.
bool needs_legs(const stream::TrainingSet& set) {
  if ((set.parts & body::kLegs) == 0) return false;
  std::vector<int> majority(set.classes.size());
  for (const stream::Take& take : set.takes) {
    for (const stream::Mark& mark : take.marks) {
      const body::Excursions moved =
          body::excursions(std::span(take.poses).subspan(mark.start, mark.end - mark.start + 1));
      const float legs = widest(moved, body::kLegs);
      majority[mark.gesture] += legs > 0.3F && legs > 0.4F * widest(moved, body::kArms) ? 1 : -1;
    }
  }
  return std::ranges::max(majority) > 0;
}

}  // namespace

Habits find_habits(const stream::TrainingSet& set) {
  const std::vector<Outline> outlines = outlines_of(set);
  return {.mirror = find_mirrors(outlines, set.classes.size()),
          .one_way = find_one_way(outlines, set.classes.size()),
          .required =
              static_cast<body::Parts>(needs_legs(set) ? body::kArms | body::kLegs : body::kArms)};
}

}  // namespace kinarc::arcnet
