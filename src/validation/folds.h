#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kinarc/recording.h"

namespace kinarc::validation {

/// A split of labelled recordings in which every class is left in the training side of every fold.
struct Folds {
  enum class Unit : std::uint8_t { kSubject, kRecording, kPerformance };

  /// The time [from, to) of one recording; infinite at the recording's two ends.
  struct Piece {
    std::size_t recording = 0;
    double from_seconds = 0;
    double to_seconds = 0;
    int fold = 0;
  };

  Unit unit = Unit::kSubject;
  int count = 0;
  std::vector<Piece> pieces;  ///< In order of recording, then of time; they cover everything.

  /// The fold that holds out this moment. A label belongs to the fold of the time that it is due.
  [[nodiscard]] int fold_at(std::size_t recording, double seconds) const;
  /// Such as "4 folds by subject".
  [[nodiscard]] std::string words() const;
};

/// At most `wanted` folds, and at least two: by subject where there are enough subjects, else by
/// recording, else by performance. Throws Error if a class has fewer than two performances.
Folds make_folds(std::span<const Recording> recordings, int wanted);

}  // namespace kinarc::validation
