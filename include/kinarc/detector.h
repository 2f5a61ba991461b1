#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinarc/model.h"
#include "kinarc/recording.h"

namespace kinarc {

struct DetectorOptions {
  /// From 0 (fewest events) to 1 (most). 0.5 is the setting that training calibrated.
  double sensitivity = 0.5;
  /// Replaces `sensitivity` for the classes named.
  std::map<std::string, double, std::less<>> class_sensitivity;
  /// Whether to report how far along a gesture is while it is being made.
  bool progress = false;
};

/// Something that a person did. Times are in seconds, on the clock of the frames.
struct Event {
  enum class Type : std::uint8_t {
    kGesture,   ///< A performance was recognised.
    kEnd,       ///< It is over. Every gesture gets one, before that person's next gesture.
    kProgress,  ///< A gesture seems to be under way; progress 0 withdraws it.
  };

  Type type = Type::kGesture;
  std::uint64_t id = 0;    ///< Shared by a gesture and its end; not set for progress.
  int gesture = 0;         ///< The place in Model::classes().
  std::string_view label;  ///< The class's name; valid as long as the model.
  double time = 0;         ///< The newest frame's time when the decision was made.
  double start = 0;        ///< Gesture and end: when the performance began.
  double end = 0;          ///< End: when it finished.
  float score = 0;         ///< Confidence, from 0 to 1.
  float progress = 0;      ///< Progress: from 0 at the start to 1 when it can be recognised.
  int count = 0;           ///< Gesture and end: this person's performances of the class so far.
  /// End: the joint whose angle changed most during the performance, and by how much.
  std::string_view range_joint;
  float range_degrees = 0;
};

/// Turns one person's frames into events. Use one for each person, from one thread at a time.
class Detector {
 public:
  /// Throws Error, naming the joints, if the rig lacks some that the model needs.
  Detector(const Model& model, const Rig& rig, const DetectorOptions& options = {});
  Detector(Detector&& other) noexcept;
  Detector& operator=(Detector&& other) noexcept;
  ~Detector();

  /// Takes the next frame, with the joints in the rig's order, and allocates nothing. The events
  /// are valid until the next call. Throws Error if time goes backwards; a frame with the time
  /// of the one before is ignored.
  std::span<const Event> push(double seconds, std::span<const Point> joints);

  /// Ends the gesture in progress, if any. The next frame starts afresh, on any clock; counts go
  /// on.
  std::span<const Event> finish();

  /// For each class, how strongly the newest frame suggests it, from 0 to 1.
  [[nodiscard]] std::span<const float> scores() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Follows several people at once, each apart from the others. Event ids are unique among them all.
class Crowd {
 public:
  static constexpr std::size_t kMaxPeople = 1024;

  Crowd(const Model& model, const Rig& rig, const DetectorOptions& options = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// As Detector::push, for the person named. Throws Error past kMaxPeople at one time.
  std::span<const Event> push(std::string_view person, double seconds,
                              std::span<const Point> joints);

  /// As Detector::finish: the person's next frame starts afresh, and their counts go on.
  std::span<const Event> finish(std::string_view person);

  /// Finishes the person and forgets them, counts included.
  std::span<const Event> remove(std::string_view person);

  /// Those being followed, in the order of their names.
  [[nodiscard]] std::vector<std::string> people() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// A gesture event joined with its end.
struct Detection {
  std::string person;
  std::string label;
  double time = 0;
  double start = 0;
  double end = 0;
  float score = 0;

  bool operator==(const Detection&) const = default;
};

/// Replays a recording through the live detector. The result is in order of time.
std::vector<Detection> detect(const Model& model, const Recording& recording,
                              const DetectorOptions& options = {});

}  // namespace kinarc
