// log B = ∫₀¹ (I − (t·B + (1 − t)·I)⁻¹) / t dt. Eight Gauss–Legendre nodes make that eight
// inversions, one in each lane of a vector: some twenty times quicker than finding eigenvalues.
#include "learn/log_moments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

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

/// Turns each lane's lower triangle into that of minus its inverse, by the sweep operator.
void sweep(float* HWY_RESTRICT triangle, std::size_t side, float* HWY_RESTRICT column) {
  const Floats d;
  for (std::size_t k = 0; k < side; ++k) {
    const auto entry = [k](std::size_t i) {
      return (triangle_size(std::max(i, k)) + std::min(i, k)) * kLanes;
    };
    for (std::size_t i = 0; i < side; ++i) {
      hn::StoreU(hn::LoadU(d, triangle + entry(i)), d, column + i * kLanes);
    }
    const auto inverse = hn::Div(hn::Set(d, 1), hn::LoadU(d, column + k * kLanes));
    float* cell = triangle;
    for (std::size_t i = 0; i < side; ++i) {
      const auto factor = hn::Mul(hn::LoadU(d, column + i * kLanes), inverse);
      for (std::size_t j = 0; j <= i; ++j, cell += kLanes) {
        const auto other = hn::LoadU(d, column + j * kLanes);
        hn::StoreU(hn::NegMulAdd(factor, other, hn::LoadU(d, cell)), d, cell);
      }
    }
    for (std::size_t i = 0; i < side; ++i) {
      hn::StoreU(hn::Mul(hn::LoadU(d, column + i * kLanes), inverse), d, triangle + entry(i));
    }
    hn::StoreU(hn::Neg(inverse), d, triangle + entry(k));
  }
}

}  // namespace

/// Adds the lower triangle of the logarithm of (scale × square) to `out`.
void add_logarithm(const float* square, std::size_t side, float scale, float* out) {
  const Floats d;
  std::vector<float> triangle((triangle_size(side) + side) * kLanes);
  for (std::size_t first = 0; first < kNodes.size(); first += kLanes) {
    const auto nodes = hn::LoadU(d, &kNodes[first]);
    const auto one = hn::Set(d, 1);
    float* cell = triangle.data();
    for (std::size_t i = 0; i < side; ++i) {
      for (std::size_t j = 0; j <= i; ++j, cell += kLanes) {
        const auto diagonal = i == j ? hn::Sub(one, nodes) : hn::Zero(d);
        hn::StoreU(hn::MulAdd(nodes, hn::Set(d, scale * square[i * side + j]), diagonal), d, cell);
      }
    }
    sweep(triangle.data(), side, cell);
    const auto weights = hn::Div(hn::LoadU(d, &kNodeWeights[first]), nodes);
    for (std::size_t i = 0, at = 0; i < side; ++i) {
      for (std::size_t j = 0; j <= i; ++j, ++at) {
        const auto term = hn::Add(hn::LoadU(d, &triangle[at * kLanes]), i == j ? one : hn::Zero(d));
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
