#pragma once

#include <vector>

#include "learn/rows.h"

// Factorings of symmetric matrices, worked in double precision.
namespace kinarc::learn {

struct Spectrum {
  std::vector<float> values;  ///< The largest first.
  Rows vectors;               ///< A row for each value.
};

Spectrum spectrum_of(MatrixIn symmetric);

// These two raise a positive `shift` as far as it takes to make A + shift·I positive definite.

/// L⁻¹, where L·Lᵀ = A + shift·I.
Rows inverse_cholesky(MatrixIn symmetric, double shift);
/// X, where (A + shift·I)·X = B.
Rows solve_shifted(MatrixIn symmetric, double shift, MatrixIn b);

}  // namespace kinarc::learn
