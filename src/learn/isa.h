#pragma once

#include <cstdint>

#include "learn/rows.h"

// Independent subspace analysis with subspaces of two: of n filters, i is paired with i + n/2.
namespace kinarc::learn {

struct IsaOptions {
  int most_steps = 150;
  /// It has converged when a round of steps lowers the objective by less than this share.
  double tolerance = 5e-4;
  std::uint64_t seed = 0;
};

struct Isa {
  Rows filters;          ///< W: square, with W·Wᵀ = I.
  double objective = 0;  ///< The mean of all pooled responses.
  int steps = 0;
};

/// Finds the rotation of white samples (rows, of even width) whose pooled responses are sparsest,
/// by projected gradient descent with momentum, and by trading filters between pairs.
Isa fit_isa(MatrixIn white, const IsaOptions& options = {});

/// √(ε + a² + b²) for each pair of responses in a row.
Rows pool_pairs(MatrixIn responses);

}  // namespace kinarc::learn
