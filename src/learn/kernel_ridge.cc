#include "learn/kernel_ridge.h"

#include "learn/decompose.h"

namespace kinarc::learn {

KernelRidge::KernelRidge(MatrixIn landmark_kernel, std::size_t classes)
    : whitener_(transposed(inverse_cholesky(landmark_kernel, 1e-3).in())),
      scatter_(landmark_kernel.rows, landmark_kernel.rows),
      class_sums_(classes, landmark_kernel.rows) {}

void KernelRidge::add(MatrixIn kernel, std::span<const int> labels) {
  if (labels.empty()) return;
  const Rows features = product_of(kernel, whitener_.in());
  add_scaled(scatter_.values, 1,
             product_of(features.in(), features.in(), Product::kLeftTransposed).values);
  for (std::size_t i = 0; i < labels.size(); ++i)
    add_scaled(class_sums_[labels[i]], 1, features[i]);
}

Rows KernelRidge::solve(float penalty) const {
  const Rows weights = solve_shifted(scatter_.in(), penalty, transposed(class_sums_.in()).in());
  return transposed(product_of(whitener_.in(), weights.in()).in());
}

}  // namespace kinarc::learn
