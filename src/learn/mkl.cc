// With sₖ = βᵀKₖβ and q = p/(p − 1), the dual is to maximise Σ|β| − ½‖s‖_q under the SVM's
// constraints. Solving the SVM alternates with the best weights for its solution. The SVM is solved
// here and not by LIBSVM, which cannot start from the last solution and needs the summed kernel
// whole; this needs only the rows that it visits.
#include "learn/mkl.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinarc::learn {
namespace {

double lp_norm(std::span<const double> values, double p) {
  const double largest = std::ranges::max(values);
  if (largest <= 0) return 0;
  double sum = 0;
  for (const double value : values) sum += std::pow(value / largest, p);
  return largest * std::pow(sum, 1 / p);
}

class MklSolver {
 public:
  MklSolver(std::span<const Rows> kernels, const std::vector<bool>& positive,
            const MklOptions& options)
      : kernels_(kernels), options_(options), size_(positive.size()), rows_(size_) {
    const auto count = static_cast<double>(kernels.size());
    result_.weights.assign(kernels.size(), std::pow(count, -1 / options.p));
    result_.coefficients.resize(size_);
    for (const bool side : positive) {
      signs_.push_back(side ? 1 : -1);
      lowest_.push_back(side ? 0 : -options.negative_cost);
      highest_.push_back(side ? options.positive_cost : 0);
    }
  }

  Mkl solve() && {
    constexpr int kMostRounds = 300;
    for (int round = 1;; ++round) {
      solve_svm();
      const std::vector<double> strengths = kernel_strengths();
      if (round == kMostRounds || converged(strengths)) return std::move(result_);
      reweigh(strengths);
    }
  }

 private:
  const std::vector<double>& row(std::size_t i) {
    std::vector<double>& sums = rows_[i];
    if (!sums.empty()) return sums;
    sums.resize(size_);
    for (std::size_t k = 0; k < kernels_.size(); ++k) {
      const std::span<const float> values = kernels_[k][i];
      const double weight = result_.weights[k];
      for (std::size_t j = 0; j < size_; ++j) sums[j] += weight * values[j];
    }
    return sums;
  }

  void shift_slopes(std::size_t i, double change) {
    const std::vector<double>& values = row(i);
    for (std::size_t j = 0; j < size_; ++j) slopes_[j] -= change * values[j];
  }

  void begin_svm() {
    slopes_ = signs_;
    diagonal_.assign(size_, 0);
    for (std::size_t i = 0; i < size_; ++i) {
      rows_[i].clear();
      if (result_.coefficients[i] != 0) shift_slopes(i, result_.coefficients[i]);
      for (std::size_t k = 0; k < kernels_.size(); ++k) {
        diagonal_[i] += result_.weights[k] * kernels_[k][i][i];
      }
    }
  }

  /// Sequential minimal optimisation: raises the coefficient with the steepest slope, and lowers
  /// the one with which that gains most.
  void solve_svm() {
    begin_svm();
    std::vector<double>& beta = result_.coefficients;
    for (std::size_t step = 0; step < 1000 * size_; ++step) {
      std::size_t up = 0;
      double steepest = std::numeric_limits<double>::lowest();
      double gentlest = std::numeric_limits<double>::max();
      for (std::size_t i = 0; i < size_; ++i) {
        if (beta[i] < highest_[i] && slopes_[i] > steepest) steepest = slopes_[up = i];
        if (beta[i] > lowest_[i]) gentlest = std::min(gentlest, slopes_[i]);
      }
      result_.bias = (steepest + gentlest) / 2;
      if (steepest - gentlest < options_.tolerance) return;
      const auto [down, free_change] = best_partner(up);
      const double change =
          std::min({free_change, highest_[up] - beta[up], beta[down] - lowest_[down]});
      beta[up] += change;
      beta[down] -= change;
      shift_slopes(up, change);
      shift_slopes(down, -change);
    }
  }

  /// The coefficient to lower, and by how much if there were no bounds.
  std::pair<std::size_t, double> best_partner(std::size_t up) {
    const std::vector<double>& values = row(up);
    std::pair<std::size_t, double> best{up, 0};
    double best_gain = 0;
    for (std::size_t j = 0; j < size_; ++j) {
      const double slope = slopes_[up] - slopes_[j];
      if (slope <= 0 || result_.coefficients[j] <= lowest_[j]) continue;
      const double curvature = std::max(diagonal_[up] + diagonal_[j] - 2 * values[j], 1e-12);
      if (slope * slope <= best_gain * curvature) continue;
      best_gain = slope * slope / curvature;
      best = {j, slope / curvature};
    }
    return best;
  }

  [[nodiscard]] std::vector<double> kernel_strengths() const {
    const std::vector<double>& beta = result_.coefficients;
    std::vector<std::size_t> support;
    for (std::size_t i = 0; i < size_; ++i) {
      if (beta[i] != 0) support.push_back(i);
    }
    std::vector<double> strengths;
    for (const Rows& kernel : kernels_) {
      double sum = 0;
      for (const std::size_t i : support) {
        for (const std::size_t j : support) sum += beta[i] * beta[j] * kernel[i][j];
      }
      strengths.push_back(std::max(sum, 0.0));
    }
    return strengths;
  }

  /// With the SVM solved, what is left of the gap is ½(‖s‖_q − d·s).
  [[nodiscard]] bool converged(std::span<const double> strengths) const {
    double weighted = 0;
    for (std::size_t k = 0; k < strengths.size(); ++k)
      weighted += result_.weights[k] * strengths[k];
    double mass = 0;
    for (const double coefficient : result_.coefficients) mass += std::abs(coefficient);
    const double best = lp_norm(strengths, options_.p / (options_.p - 1));
    return (best - weighted) / 2 <= options_.tolerance * (mass - weighted / 2);
  }

  /// dₖ ∝ ‖wₖ‖^(2/(p + 1)), where ‖wₖ‖² = dₖ²·sₖ.
  void reweigh(std::span<const double> strengths) {
    std::vector<double>& weights = result_.weights;
    for (std::size_t k = 0; k < weights.size(); ++k) {
      weights[k] = std::pow(weights[k] * weights[k] * strengths[k], 1 / (options_.p + 1)) + 1e-12;
    }
    const double norm = lp_norm(weights, options_.p);
    for (double& weight : weights) weight /= norm;
  }

  std::span<const Rows> kernels_;
  MklOptions options_;
  std::size_t size_;
  std::vector<std::vector<double>> rows_;  ///< Of the summed kernel; empty until needed.
  std::vector<double> signs_;
  std::vector<double> lowest_;
  std::vector<double> highest_;
  std::vector<double> diagonal_;
  std::vector<double> slopes_;  ///< Of the dual: y − K·β.
  Mkl result_;
};

}  // namespace

Mkl fit_mkl(std::span<const Rows> kernels, const std::vector<bool>& positive,
            const MklOptions& options) {
  return MklSolver(kernels, positive, options).solve();
}

}  // namespace kinarc::learn
