#include "detect/cudi3d/fitting.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/parallel.h"

namespace kinarc::cudi3d {
namespace {

using learn::LinearSvm;

constexpr std::array<float, 5> kCosts = {1, 3, 10, 30, 100};
/// A higher cost must cut the mistakes to this share: on a tie, the simpler model travels better.
constexpr double kWorthwhile = 0.97;
/// Closer convergence changes no score that was measured.
constexpr float kTolerance = 0.02F;

/// Rows are laid out fold by fold.
std::vector<LinearSvm::Range> fold_ranges(std::span<const Example> examples, int folds) {
  std::vector<LinearSvm::Range> ranges;
  Eigen::Index first = 0;
  for (int fold = 0; fold < folds; ++fold) {
    ranges.push_back({first, first + std::ranges::count(examples, fold, &Example::fold)});
    first = ranges.back().last;
  }
  return ranges;
}

LinearSvm describe_examples(const Corpus& corpus, std::span<const Example> examples, float size,
                            std::span<const LinearSvm::Range> folds) {
  constexpr std::size_t kBatch = 16;
  LinearSvm::Matrix rows(examples.size(), corpus.features.count());
  std::vector<int> labels;
  std::vector<Window> waiting;
  const auto describe_waiting = [&] {
    const learn::MatrixOut all = learn::view(rows);
    corpus.features.describe(
        waiting, {all.row(labels.size() - waiting.size()), waiting.size(), all.columns});
    waiting.clear();
  };
  motion::Path path(corpus.measure, size);
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const Points* take = nullptr;
    int pushed = 0;
    for (const Example& example : examples) {
      if (example.fold != static_cast<int>(fold)) continue;
      if (take != &corpus.takes[example.take]) {
        take = &corpus.takes[example.take];
        pushed = 0;
        path.restart();
      }
      while (pushed <= example.tick) path.push((*take)[pushed++]);
      path.window(size, waiting.emplace_back());
      labels.push_back(example.output);
      if (waiting.size() == kBatch) describe_waiting();
    }
  }
  describe_waiting();
  return {std::move(rows), std::move(labels), corpus.outputs};
}

}  // namespace

Fitter::Fitter(const Corpus& corpus, std::span<const Example> examples, float size)
    : size_(size),
      outputs_(corpus.outputs),
      folds_(fold_ranges(examples, corpus.folds)),
      svm_(describe_examples(corpus, examples, size, folds_)) {}

float Fitter::choose_cost() {
  std::vector<LinearSvm::Matrix> weights(folds_.size(), svm_.zero_weights());
  std::vector<int> mistakes(folds_.size());
  float best = kCosts[0];
  double fewest = std::numeric_limits<double>::infinity();
  for (const float cost : kCosts) {
    svm_.set_cost(cost);
    parallel_for(folds_.size(), [&](std::size_t fold) {
      weights[fold] = svm_.fit(weights[fold], {.held_out = folds_[fold], .tolerance = kTolerance});
      mistakes[fold] = svm_.mistakes(weights[fold], folds_[fold]);
    });
    int total = 0;
    for (const int count : mistakes) total += count;
    if (total >= kWorthwhile * fewest) break;
    best = cost;
    fewest = total;
  }
  return best;
}

std::vector<Classifier> Fitter::fit_with_folds(float cost) {
  svm_.set_cost(cost);
  // No fold starts from another's weights, which have seen what it holds out.
  std::vector<Classifier> classifiers;
  LinearSvm::Matrix mean = svm_.zero_weights();
  for (const LinearSvm::Range& fold : folds_) {
    const LinearSvm::Matrix weights =
        svm_.fit(svm_.zero_weights(), {.held_out = fold, .tolerance = kTolerance});
    mean += weights / static_cast<float>(folds_.size());
    classifiers.push_back(classifier_of(weights));
  }
  classifiers.push_back(classifier_of(svm_.fit(mean, {.tolerance = kTolerance})));
  return classifiers;
}

Classifier Fitter::fit(float cost) {
  svm_.set_cost(cost);
  return classifier_of(svm_.fit(svm_.zero_weights(), {.tolerance = kTolerance}));
}

Classifier Fitter::classifier_of(const LinearSvm::Matrix& weights) const {
  const LinearSvm::Matrix by_output = svm_.for_raw_rows(weights).leftCols(outputs_).transpose();
  return {size_, {by_output.data(), by_output.data() + by_output.size()}};
}

}  // namespace kinarc::cudi3d
