#pragma once

namespace kinarc {

/// The forms and variants of `--method cudi3d`.
struct Cudi3dOptions {
  /// The method as the paper reads, in place of the form that scores best.
  bool literal = false;
};

}  // namespace kinarc
