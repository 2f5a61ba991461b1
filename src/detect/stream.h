#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "body/pose.h"
#include "kinarc/model.h"

// What a stream method gives the live detector.
namespace kinarc::stream {

/// What a method decided on one tick.
struct Verdict {
  struct Gesture {
    int gesture = 0;
    float score = 0;
    float start_ticks_ago = 0;
  };
  struct UnderWay {
    int gesture = 0;
    float score = 0;
    float progress = 0;
  };

  /// The gesture reported last finished this many ticks ago. A gesture that gets no end is ended
  /// by the next one, or by the end of the movement.
  std::optional<float> ended_ticks_ago;
  std::optional<Gesture> recognised;
  std::optional<UnderWay> under_way;
};

/// One followed person's state. It allocates when it is made, and never again.
class Follower {
 public:
  virtual ~Follower() = default;

  virtual Verdict step(const body::Pose& pose) = 0;
  /// Forgets all movement so far.
  virtual void restart() = 0;
  /// For each class, from 0 to 1, after the last step.
  [[nodiscard]] virtual std::span<const float> scores() const = 0;
};

/// A method's trained and immutable data.
class Method {
 public:
  virtual ~Method() = default;

  /// `sensitivity` has a value for each class, from 0 to 1; 0.5 is as trained. The follower may
  /// refer to this object.
  [[nodiscard]] virtual std::unique_ptr<Follower> follow(
      std::span<const float> sensitivity) const = 0;
  [[nodiscard]] virtual body::Parts required_parts() const = 0;
  [[nodiscard]] virtual std::vector<Fact> describe() const = 0;
};

}  // namespace kinarc::stream
