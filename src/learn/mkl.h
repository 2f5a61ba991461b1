#pragma once

#include <span>
#include <vector>

#include "learn/rows.h"

namespace kinarc::learn {

struct MklOptions {
  /// The weights have unit ℓp norm. Near 1 few kernels count; as p grows, all count alike.
  double p = 1.25;
  /// The SVM's C, for the examples of each side.
  double positive_cost = 100;
  double negative_cost = 100;
  /// It stops when the duality gap is this share of the objective.
  double tolerance = 1e-3;
};

/// An example's score is bias + Σₖ weights[k] · Σᵢ coefficients[i] · kernelₖ(example, i).
struct Mkl {
  std::vector<double> weights;
  std::vector<double> coefficients;  ///< αᵢ·yᵢ
  double bias = 0;
};

/// ℓp-norm multiple kernel learning for two classes: an SVM, and the weights of the kernels that
/// it sums. Both classes must have examples.
Mkl fit_mkl(std::span<const Rows> kernels, const std::vector<bool>& positive,
            const MklOptions& options = {});

}  // namespace kinarc::learn
