#pragma once

#include <cstdint>

namespace kinarc {

/// The forms and variants of `--method cudi3d`.
struct Cudi3dOptions {
  /// Which window sizes get a classifier, given each class's mean size.
  enum class Windows : std::uint8_t {
    kEach,     ///< One for each class.
    kAverage,  ///< CuDi3D-Avg: their mean.
    kMinimum,  ///< CuDi3D-Min: the smallest.
    kThree,    ///< CuDi3D-Three: the smallest, the mean and the largest.
  };

  /// The method as the paper reads, in place of the form that scores best.
  bool literal = false;
  /// Measures windows by the clock, in place of the displacement.
  bool temporal = false;
  Windows windows = Windows::kEach;
  /// Scales every window; from 0.1 to 1.
  double window_scale = 1;
  /// 1 describes the whole window; 2 also describes three overlapping halves.
  int levels = 2;

  bool operator==(const Cudi3dOptions&) const = default;
};

}  // namespace kinarc
