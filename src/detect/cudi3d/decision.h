#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace kinarc::cudi3d {

/// The threshold of a class that a classifier never gets right.
inline constexpr float kUnreachable = 1e30F;

/// A stretch of movement, along the path and by the clock.
struct Stretch {
  float length = 0;
  float ticks = 0;
};

/// How the classifiers' scores become events.
struct DecisionRules {
  bool literal = false;
  std::size_t classes = 0;
  std::vector<float> sizes;       ///< Of each classifier's window.
  std::vector<float> thresholds;  ///< Equation 8: classifiers × classes.
  /// For each class: until either has passed, it is taken to be the same performance. Best form.
  std::vector<Stretch> repeats;

  /// The best form has one more output than classes: the last, for background.
  [[nodiscard]] std::size_t outputs() const { return classes + (literal ? 0 : 1); }
};

/// The paper's blocks B and C: a local histogram for each classifier, and their fusion.
class Decision {
 public:
  /// `sensitivity` is empty, or has a value for each class: from 0 to 1, with 0.5 as trained.
  explicit Decision(DecisionRules rules, std::span<const float> sensitivity = {});

  /// Takes a tick's scores (classifiers × outputs) and the length that it added to the path.
  /// Returns the class that is recognised now, if any.
  std::optional<int> step(std::span<const float> scores, float moved);
  void restart();

  /// For each class, the share of its threshold that it reached on the last tick.
  [[nodiscard]] std::span<const float> evidence() const { return evidence_; }

 private:
  void follow_latest(float moved);
  void weigh(std::size_t classifier, std::span<const float> scores);
  [[nodiscard]] std::optional<int> sole_winner() const;
  void reset(float launch_share);

  DecisionRules rules_;
  std::vector<float> gains_;  // For each output, a factor on its score.
  std::vector<float> histograms_;
  std::vector<float> weighted_;
  std::vector<float> evidence_;
  double length_ = 0;  // Since the last reset.
  float launch_share_ = 1;
  int still_ticks_ = 0;
  std::optional<int> latest_;  // While its performance may be going on.
  Stretch since_latest_;
};

}  // namespace kinarc::cudi3d
