#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kinarc/recording.h"

// A made-up person for the demo and the tests: the 20 standard joints, in metres, with y up.
namespace kinarc::synthetic {

/// punch_right and punch_left are quick, wave is cyclic, bow is slow and t_pose is held. The others
/// are kick, jump, sit, fall and walk.
std::vector<std::string> gesture_names();

struct Setting {
  std::uint64_t person = 0;  ///< Decides the body, the pace and the style.
  std::uint64_t take = 0;    ///< Decides everything that differs from one recording to the next.
  double rate_hz = 30;
  float noise_metres = 0.004F;
};

/// Builds a labelled recording, one action after another.
class Performer {
 public:
  explicit Performer(const Setting& setting = {});
  Performer(const Performer&) = delete;
  Performer& operator=(const Performer&) = delete;
  ~Performer();

  void stand(double seconds);
  /// Some unlabelled movement, such as scratching or folding the arms.
  void fidget();
  /// Throws Error unless it is one of gesture_names(). Two calls in a row leave no pause.
  void perform(std::string_view gesture);

  [[nodiscard]] double seconds() const;
  [[nodiscard]] const Recording& recording() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Each gesture `repeats` times, shuffled, among pauses and unrelated movement. Some come back to
/// back. With no gestures, it is `repeats` pieces of background.
Recording session(const std::vector<std::string>& gestures, int repeats,
                  const Setting& setting = {});

}  // namespace kinarc::synthetic
