#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "io/input.h"

namespace kinarc::io {

/// The header of NumPy's .npy file.
struct NpyHeader {
  char kind = 'f';  ///< `f` for floats, `i` for integers and `u` for unsigned ones.
  std::size_t item_bytes = 0;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::size_t> shape;  ///< Its product, in bytes, does not overflow.
  std::size_t data_offset = 0;     ///< Where the values start in the file.

  /// The value that starts at `bytes`.
  [[nodiscard]] double value(const char* bytes) const;
};

bool is_npy(Input& input);

/// Leaves the input at the first value. Fails unless the array holds plain numbers, and if a file
/// is shorter than its header claims.
NpyHeader read_npy_header(Input& input);

}  // namespace kinarc::io
