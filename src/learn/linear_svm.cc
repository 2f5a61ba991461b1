#include "learn/linear_svm.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <utility>

namespace kinarc::learn {
namespace {

using SvmMatrix = LinearSvm::Matrix;
using PerClass = Eigen::Array<float, 1, Eigen::Dynamic>;

constexpr int kMostSvmPasses = 500;
constexpr std::size_t kSvmMemory = 6;
/// About this share of the rows lies within a class's margin, and so adds to its Hessian.
constexpr float kActiveShare = 0.05F;
constexpr Eigen::Index kCovarianceRows = 2000;
/// A feature that varies less than this is rounding noise.
constexpr float kLeastDeviation = 1e-4F;

MatrixIn rows_of(const SvmMatrix& matrix, LinearSvm::Range range) {
  MatrixIn rows = view(matrix);
  rows.data = rows.row(range.first);
  rows.rows = range.last - range.first;
  return rows;
}

PerClass column_dots(const SvmMatrix& a, const SvmMatrix& b) {
  PerClass sums = PerClass::Zero(a.cols());
  for (Eigen::Index row = 0; row < a.rows(); ++row) sums += a.row(row).array() * b.row(row).array();
  return sums;
}

void add_scaled_columns(const SvmMatrix& from, const PerClass& scales, SvmMatrix& to) {
  to.array() += from.array().rowwise() * scales;
}

PerClass ratios(const PerClass& above, const PerClass& below) {
  return (below > 1e-30F).select(above / below, 0);
}

/// L-BFGS's recent steps, for each column apart.
class Curvature {
 public:
  void remember(SvmMatrix step, SvmMatrix change) {
    if (pairs_.size() == kSvmMemory) pairs_.pop_front();
    const PerClass products = column_dots(step, change);
    scale_ = (products > 1e-30F).select(ratios(products, column_dots(change, change)), 1);
    pairs_.push_back(
        {std::move(step), std::move(change), ratios(PerClass::Ones(products.size()), products)});
  }

  [[nodiscard]] SvmMatrix direction(const SvmMatrix& gradient) const {
    SvmMatrix result = -gradient;
    if (pairs_.empty()) return result;
    std::vector<PerClass> shares(pairs_.size());
    for (std::size_t at = pairs_.size(); at-- > 0;) {
      shares[at] = pairs_[at].inverse * column_dots(pairs_[at].step, result);
      add_scaled_columns(pairs_[at].change, -shares[at], result);
    }
    result.array().rowwise() *= scale_;
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      const Pair& pair = pairs_[at];
      add_scaled_columns(pair.step, shares[at] - pair.inverse * column_dots(pair.change, result),
                         result);
    }
    return result;
  }

 private:
  struct Pair {
    SvmMatrix step;
    SvmMatrix change;
    PerClass inverse;
  };
  std::deque<Pair> pairs_;
  PerClass scale_;
};

}  // namespace

/// One fit. It keeps the slack 1 − y w·x of every row and class, which is linear along a direction,
/// so a line search needs no pass over the features.
class LinearSvm::Descent {
 public:
  Descent(const LinearSvm& svm, Matrix weights, Range held_out)
      : svm_(svm),
        ranges_{Range{0, held_out.first}, Range{held_out.last, svm.rows_.rows()}},
        weights_(std::move(weights)),
        slack_(Matrix::Zero(svm.rows_.rows(), weights_.cols())),
        gain_(slack_) {
    const Eigen::Index rows = svm.rows_.rows() - (held_out.last - held_out.first);
    cost_ = svm.cost_ / static_cast<float>(std::max<Eigen::Index>(rows, 1));
    if (!weights_.isZero(0)) find_gain(weights_);
    for (const Range& range : ranges_) {
      slack_.block(range.first, 0, range.last - range.first, svm.classes_).setOnes();
    }
    slack_ -= gain_;
  }

  Matrix run(float tolerance) {
    const auto factor = svm_.factor_.triangularView<Eigen::Lower>();
    Curvature curvature;
    Matrix gradient = factor.solve(find_gradient());
    float objective = find_objective();
    for (int pass = 0; pass < kMostSvmPasses; ++pass) {
      Matrix step = curvature.direction(gradient);
      const Matrix direction = factor.transpose().solve(step);
      find_gain(direction);
      const PerClass length = best_lengths(direction);
      add_scaled_columns(direction, length, weights_);
      add_scaled_columns(gain_, -length, slack_);
      const float before = std::exchange(objective, find_objective());
      if (before - objective <= tolerance * objective) break;

      Matrix next = factor.solve(find_gradient());
      step.array().rowwise() *= length;
      curvature.remember(std::move(step), next - gradient);
      gradient = std::move(next);
    }
    return std::move(weights_);
  }

 private:
  /// Sets gain_ to y d·x.
  void find_gain(const Matrix& direction) {
    const Matrix negated = -direction;
    for (const Range& range : ranges_) {
      if (range.first == range.last) continue;
      const MatrixIn rows = rows_of(svm_.rows_, range);
      multiply(rows, view(negated), {&gain_(range.first, 0), rows.rows, view(negated).columns});
      for (Eigen::Index row = range.first; row < range.last; ++row) {
        gain_(row, svm_.labels_[row]) *= -1;
      }
    }
  }

  [[nodiscard]] float find_objective() const {
    const double loss = slack_.array().max(0).square().cast<double>().sum();
    return weights_.squaredNorm() / 2 + cost_ * static_cast<float>(loss);
  }

  /// A row is within the margins of few classes, so this sum is sparse.
  [[nodiscard]] Matrix find_gradient() const {
    Matrix by_class = weights_.transpose();
    for (Eigen::Index row = 0; row < slack_.rows(); ++row) {
      for (int label = 0; label < svm_.classes_; ++label) {
        const float slack = slack_(row, label);
        if (slack <= 0) continue;
        const float sign = label == svm_.labels_[row] ? -1 : 1;
        by_class.row(label) += (2 * cost_ * sign * slack) * svm_.rows_.row(row);
      }
    }
    return by_class.transpose();
  }

  /// Newton's method on each class's piecewise quadratic, kept within a bracket.
  [[nodiscard]] PerClass best_lengths(const Matrix& direction) const {
    const PerClass along = column_dots(weights_, direction);
    const PerClass squared = column_dots(direction, direction);
    PerClass length = PerClass::Ones(direction.cols());
    PerClass low = PerClass::Zero(length.size());
    PerClass high = PerClass::Constant(length.size(), std::numeric_limits<float>::max());
    for (int round = 0; round < 20; ++round) {
      const auto [pull, stiffness] = loss_derivatives(length);
      const PerClass slope = along + length * squared - 2 * cost_ * pull;
      low = (slope < 0).select(length, low);
      high = (slope > 0).select(length, high);
      const PerClass newton = length - ratios(slope, squared + 2 * cost_ * stiffness);
      const PerClass next = (newton >= low && newton <= high).select(newton, (low + high) / 2);
      const bool settled = ((next - length).abs() <= 0.1F * length).all();
      length = next;
      if (settled) break;
    }
    return length;
  }

  /// Σ slack · gain and Σ gain², over the rows that are within the margin after a step.
  [[nodiscard]] std::pair<PerClass, PerClass> loss_derivatives(const PerClass& length) const {
    using Block = Eigen::Array<float, 1, 16>;
    PerClass pull(length.size());
    PerClass stiffness(length.size());
    for (Eigen::Index first = 0; first < length.size(); first += 16) {
      const Block lengths = length.segment<16>(first);
      Block pulls = Block::Zero();
      Block squares = Block::Zero();
      for (Eigen::Index row = 0; row < slack_.rows(); ++row) {
        const Block gain = gain_.block<1, 16>(row, first);
        const Block slack = (slack_.block<1, 16>(row, first).array() - lengths * gain).max(0);
        pulls += slack * gain;
        squares += (slack * 1e20F).min(1) * gain * gain;  // A comparison would not be vectorised.
      }
      pull.segment<16>(first) = pulls;
      stiffness.segment<16>(first) = squares;
    }
    return {pull, stiffness};
  }

  const LinearSvm& svm_;
  std::array<Range, 2> ranges_;
  float cost_;
  Matrix weights_;
  Matrix slack_;
  Matrix gain_;
};

LinearSvm::LinearSvm(Matrix rows, std::vector<int> labels, int classes)
    : rows_(std::move(rows)),
      labels_(std::move(labels)),
      classes_(classes),
      mean_(Eigen::RowVectorXf::Zero(rows_.cols())),
      scale_(mean_),
      covariance_(Matrix::Zero(rows_.cols(), rows_.cols())) {
  if (rows_.rows() == 0) return;
  const auto count = static_cast<float>(rows_.rows());
  Eigen::RowVectorXd sums = mean_.cast<double>();
  for (const auto& row : rows_.rowwise()) sums += row.cast<double>();
  mean_ = sums.cast<float>() / count;
  mean_.tail<1>().setZero();
  for (const auto& row : rows_.rowwise()) scale_ += (row - mean_).cwiseAbs2();
  scale_ = (scale_ / count).cwiseSqrt();
  scale_ = (scale_.array() > kLeastDeviation).select(scale_.cwiseInverse(), 0);
  for (auto row : rows_.rowwise()) row = (row - mean_).cwiseProduct(scale_);

  const Eigen::Index every = (rows_.rows() + kCovarianceRows - 1) / kCovarianceRows;
  const Matrix sample = rows_(Eigen::seq(0, rows_.rows() - 1, every), Eigen::all);
  multiply(view(sample), view(sample), view(covariance_), Product::kLeftTransposed);
  covariance_ /= static_cast<float>(sample.rows());
}

LinearSvm::Matrix LinearSvm::zero_weights() const {
  return Matrix::Zero(rows_.cols(), static_cast<Eigen::Index>(padded(classes_)));
}

void LinearSvm::set_cost(float cost) {
  cost_ = cost;
  Matrix hessian = 2 * cost * kActiveShare * covariance_;
  // The second term outweighs rounding, so the factor exists at any cost.
  hessian.diagonal().array() += 1 + 1e-4F * cost;
  factor_ = hessian.llt().matrixL();
}

LinearSvm::Matrix LinearSvm::fit(Matrix weights, const Fit& fit) const {
  return Descent(*this, std::move(weights), fit.held_out).run(fit.tolerance);
}

int LinearSvm::mistakes(const Matrix& weights, Range rows) const {
  if (rows.first == rows.last) return 0;
  Matrix margins(rows.last - rows.first, weights.cols());
  multiply(rows_of(rows_, rows), view(weights), view(margins));
  int count = 0;
  for (Eigen::Index row = 0; row < margins.rows(); ++row) {
    const float own = margins(row, labels_[rows.first + row]);
    count += (margins.row(row).head(classes_).array() >= own).count() > 1 ? 1 : 0;
  }
  return count;
}

LinearSvm::Matrix LinearSvm::for_raw_rows(Matrix weights) const {
  weights.array().colwise() *= scale_.transpose().array();
  const Eigen::RowVectorXf offset = mean_ * weights;
  weights.bottomRows<1>() -= offset;
  return weights;
}

}  // namespace kinarc::learn
