// log B = ∫₀¹ (I − (t·B + (1 − t)·I)⁻¹) / t dt. Eight Gauss–Legendre nodes make that eight
// inversions, one in each lane of a vector: far quicker than finding eigenvalues.
#include "learn/log_moments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "learn/distances.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/log_moments.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinarc::learn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
constexpr std::size_t kLanes = hn::MaxLanes(Floats());

constexpr std::array<float, 8> kNodes = {0.0198550718F, 0.1016667613F, 0.2372337950F,
                                         0.4082826788F, 0.5917173212F, 0.7627662050F,
                                         0.8983332387F, 0.9801449282F};
constexpr std::array<float, 8> kNodeWeights = {0.0506142681F, 0.1111905172F, 0.1568533229F,
                                               0.1813418917F, 0.1813418917F, 0.1568533229F,
                                               0.1111905172F, 0.0506142681F};

/// A symmetric matrix in each lane. Rows are stored in bands of four, column by column, up to the
/// band's last diagonal entry: inner loops are then long enough to run at full speed.
class LaneMatrix {
 public:
  static constexpr std::size_t kBand = 4;

  explicit LaneMatrix(std::size_t side)
      : side_(side),
        bands_((side + kBand - 1) / kBand),
        values_((kBand * kBand * triangle_size(bands_) + kBand * bands_) * kLanes) {}

  /// Row `i` must not be before column `j`.
  float* at(std::size_t i, std::size_t j) {
    return values_.data() + (kBand * (kBand * triangle_size(i / kBand) + j) + i % kBand) * kLanes;
  }

  /// Turns the matrix into minus its inverse, by the sweep operator.
  void sweep() {
    const Floats d;
    float* column = at(kBand * bands_, 0);
    for (std::size_t k = 0; k < side_; ++k) {
      const auto for_each_in_column = [&](auto visit) HWY_ATTR {
        for (std::size_t i = 0; i < k; ++i) visit(at(k, i), column + i * kLanes);
        for (std::size_t i = k; i < side_; ++i) visit(at(i, k), column + i * kLanes);
      };
      for_each_in_column([&](const float* entry, float* kept)
                             HWY_ATTR { hn::Store(hn::Load(d, entry), d, kept); });
      const auto inverse = hn::Div(hn::Set(d, 1), hn::Load(d, column + k * kLanes));
      subtract_outer_product(column, inverse);
      for_each_in_column([&](float* entry, const float* kept) HWY_ATTR {
        hn::Store(hn::Mul(hn::Load(d, kept), inverse), d, entry);
      });
      hn::Store(hn::Neg(inverse), d, at(k, k));
    }
  }

 private:
  void subtract_outer_product(const float* column, hn::Vec<Floats> factor) {
    const Floats d;
    float* cell = values_.data();
    for (std::size_t first = 0; first < side_; first += kBand) {
      hn::Vec<Floats> scaled[kBand];  // NOLINT(modernize-avoid-c-arrays): stays in registers.
      for (std::size_t i = 0; i < kBand; ++i) {
        scaled[i] = hn::Mul(factor, hn::Load(d, column + (first + i) * kLanes));
      }
      HWY_UNROLL(4)
      for (std::size_t j = 0; j < first + kBand; ++j) {
        const auto other = hn::Load(d, column + j * kLanes);
        for (std::size_t i = 0; i < kBand; ++i, cell += kLanes) {
          hn::Store(hn::NegMulAdd(scaled[i], other, hn::Load(d, cell)), d, cell);
        }
      }
    }
  }

  std::size_t side_;
  std::size_t bands_;
  std::vector<float, LineAligned<float>> values_;  ///< The bands, and then room for a column.
};

}  // namespace

/// Adds the lower triangle of the logarithm of (scale × square) to `out`.
void add_logarithm(const float* square, std::size_t side, float scale, float* out) {
  const Floats d;
  for (std::size_t first = 0; first < kNodes.size(); first += kLanes) {
    const auto nodes = hn::LoadU(d, &kNodes[first]);
    const auto one = hn::Set(d, 1);
    LaneMatrix matrix(side);
    for (std::size_t i = 0; i < side; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const auto diagonal = i == j ? hn::Sub(one, nodes) : hn::Zero(d);
        hn::Store(hn::MulAdd(nodes, hn::Set(d, scale * square[i * side + j]), diagonal), d,
                  matrix.at(i, j));
      }
    }
    matrix.sweep();
    const auto weights = hn::Div(hn::LoadU(d, &kNodeWeights[first]), nodes);
    for (std::size_t i = 0, at = 0; i < side; ++i) {
      for (std::size_t j = 0; j <= i; ++j, ++at) {
        const auto term = hn::Add(hn::Load(d, matrix.at(i, j)), i == j ? one : hn::Zero(d));
        out[at] += hn::GetLane(hn::SumOfLanes(d, hn::Mul(weights, term)));
      }
    }
  }
}

}  // namespace kinarc::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinarc::learn {

HWY_EXPORT(add_logarithm);

void append_log_moments(MatrixIn samples, std::span<const float> weights, float floor,
                        std::vector<float>& out) {
  const std::size_t side = samples.columns;
  std::vector<float> weighted(samples.rows * side);
  for (std::size_t i = 0; i < samples.rows; ++i) {
    for (std::size_t j = 0; j < side; ++j) weighted[i * side + j] = weights[i] * samples.row(i)[j];
  }
  std::vector<float> moments(side * side);
  multiply({weighted.data(), samples.rows, side}, samples, {moments.data(), side, side},
           Product::kLeftTransposed);
  float trace = 0;
  for (std::size_t i = 0; i < side; ++i) trace += moments[i * side + i] += floor;

  // The rule is most exact near 1, so the eigenvalues are spread evenly about it.
  const float middle = std::sqrt(floor * trace);
  const std::size_t first = out.size();
  out.resize(first + triangle_size(side));
  float* entry = &out[first];
  HWY_DYNAMIC_DISPATCH(add_logarithm)(moments.data(), side, 1 / middle, entry);
  const float log_middle = std::log(middle);
  for (std::size_t i = 0; i < side; ++i) {
    for (std::size_t j = 0; j < i; ++j) *entry++ *= std::numbers::sqrt2_v<float>;
    *entry++ += log_middle;
  }
}

}  // namespace kinarc::learn
#endif
