#include "detect/cudi3d/held_out.h"

#include <algorithm>

namespace kinarc::cudi3d {
namespace {

/// With this many ticks or more, every second one is scored, and stands for the next as well.
constexpr std::size_t kManyTicks = 30'000;

}  // namespace

HeldOutScores::HeldOutScores(const Paths& paths, FeatureSet features, std::size_t outputs,
                             std::span<const std::vector<Classifier>> folds, ProgressMeter& meter)
    : paths_(paths), width_(folds[0].size() * outputs), takes_(paths.points.size()) {
  std::size_t ticks = 0;
  for (const Points& points : paths.points) ticks += points.size();
  const std::size_t every = ticks >= kManyTicks ? 2 : 1;
  parallel_for(takes_.size(), [&](std::size_t index) {
    const std::vector<std::uint8_t>& fold_at = paths.set.takes[index].folds;
    motion::Path path(paths.measure, folds[0].back().size);
    Scorer scorer(features, folds[0].size(), outputs);
    TakeScores& take = takes_[index];
    bool stale = false;
    for (std::size_t tick = 0; tick < fold_at.size(); ++tick) {
      stale = path.push(paths.points[index][tick]) > 0 || stale;
      if (tick == 0 || fold_at[tick] != fold_at[tick - 1] || (stale && tick % every == 0)) {
        const std::span<const float> scores = scorer.score(path, folds[fold_at[tick]]);
        take.values.insert(take.values.end(), scores.begin(), scores.end());
        stale = false;
      }
      take.offsets.push_back(take.values.size() - width_);
    }
    meter.advance();
  });
}

std::span<const float> HeldOutScores::at(std::size_t take, int tick) const {
  return std::span(takes_[take].values).subspan(takes_[take].offsets[tick], width_);
}

std::vector<stream::HeldOutEvent> HeldOutScores::replay(const DecisionRules& rules) const {
  std::vector<stream::HeldOutEvent> events;
  Decision decision(rules);
  for (std::size_t take = 0; take < takes_.size(); ++take) {
    decision.restart();
    for (int tick = 0; tick < std::ssize(takes_[take].offsets); ++tick) {
      const float moved = paths_.between(take, std::max(tick - 1, 0), tick).length;
      if (const std::optional<int> gesture = decision.step(at(take, tick), moved)) {
        events.push_back(
            {take, tick, *gesture, mean_score(at(take, tick), rules.outputs(), *gesture)});
      }
    }
  }
  return events;
}

}  // namespace kinarc::cudi3d
