#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "learn/matrix.h"

namespace kinarc::learn {

/// One-against-all linear SVMs on dense rows. For each class, with y = ±1 and n rows, it minimises
///   ½‖w‖² + (cost / n) Σ max(0, 1 − y w·x)²,
/// which is LIBLINEAR's L2-loss problem with C = cost / n. Every class runs its own L-BFGS, but all
/// of them share each pass over the rows. It works on the calling thread.
class LinearSvm {
 public:
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  /// The rows [first, last).
  struct Range {
    Eigen::Index first = 0;
    Eigen::Index last = 0;
  };

  struct Fit {
    Range held_out;  ///< These rows take no part.
    /// It stops when a pass lowers the sum of the objectives by less than this share.
    float tolerance = 1e-3F;
  };

  /// A label is in [0, classes). The last column of `rows` must be all ones: its weight is the
  /// bias. The others are standardised, and x above is a standardised row.
  LinearSvm(Matrix rows, std::vector<int> labels, int classes);

  /// Weights have a row for each feature, and this many columns: one for each class, then zeros.
  static constexpr std::size_t padded(std::size_t classes) { return (classes + 15) / 16 * 16; }
  [[nodiscard]] Matrix zero_weights() const;

  /// Costs a factorisation, which later fits share.
  void set_cost(float cost);

  /// Improves on `weights`.
  [[nodiscard]] Matrix fit(Matrix weights, const Fit& fit) const;

  /// The number of the rows whose own class does not score highest.
  [[nodiscard]] int mistakes(const Matrix& weights, Range rows) const;

  /// The weights that give the same margins on rows that are not standardised.
  [[nodiscard]] Matrix for_raw_rows(Matrix weights) const;

 private:
  class Descent;

  Matrix rows_;
  std::vector<int> labels_;
  int classes_;
  Eigen::RowVectorXf mean_;
  Eigen::RowVectorXf scale_;
  Matrix covariance_;
  Matrix factor_;  // Lower triangular; times its transpose, it stands in for every class's Hessian.
  float cost_ = 0;
};

inline MatrixIn view(const LinearSvm::Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.rows()),
          static_cast<std::size_t>(matrix.cols())};
}
inline MatrixOut view(LinearSvm::Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.rows()),
          static_cast<std::size_t>(matrix.cols())};
}

}  // namespace kinarc::learn
