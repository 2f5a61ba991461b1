#include "learn/isa.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/parallel.h"
#include "base/random.h"

namespace kinarc::learn {
namespace {

constexpr float kPoolingEpsilon = 1e-4F;

struct IsaSlope {
  double objective = 0;
  Rows gradient;
};

IsaSlope isa_slope_of_share(MatrixIn white, const Rows& turned_filters) {
  Rows responses = product_of(white, turned_filters.in());
  const Rows pooled = pool_pairs(responses.in());
  for (std::size_t i = 0; i < responses.count; ++i) {
    const std::span<float> row = responses[i];
    const std::span<const float> lengths = pooled[i];
    for (std::size_t j = 0; j < lengths.size(); ++j) {
      const float inverse = 1 / lengths[j];
      row[j] *= inverse;
      row[j + lengths.size()] *= inverse;
    }
  }
  const std::vector<float> means = column_means(pooled.in());
  return {std::accumulate(means.begin(), means.end(), 0.0) * static_cast<double>(pooled.count),
          product_of(responses.in(), white, Product::kLeftTransposed)};
}

/// The gradient is the part that turns W; the rest would only stretch it.
IsaSlope isa_slope(MatrixIn white, const Rows& filters) {
  constexpr std::size_t kShare = 384;
  const Rows turned = transposed(filters.in());
  std::vector<IsaSlope> shares((white.rows + kShare - 1) / kShare);
  parallel_for(shares.size(), [&](std::size_t i) {
    shares[i] = isa_slope_of_share(some_rows(white, i * kShare, kShare), turned);
  });
  IsaSlope slope{.gradient = Rows(filters.count, filters.width)};
  const auto samples = static_cast<float>(white.rows);
  for (const IsaSlope& share : shares) {
    slope.objective += 2 * share.objective / samples / static_cast<double>(filters.count);
    add_scaled(slope.gradient.values, 1 / samples, share.gradient.values);
  }
  const Rows overlap = product_of(filters.in(), slope.gradient.in(), Product::kRightTransposed);
  add_scaled(slope.gradient.values, -1, product_of(overlap.in(), filters.in()).values);
  return slope;
}

/// W ← (W·Wᵀ)^(−1/2)·W, by the Newton–Schulz iteration, which needs only products.
void restore_orthonormality(Rows& filters) {
  for (int round = 0; round < 50; ++round) {
    Rows excess = product_of(filters.in(), filters.in(), Product::kRightTransposed);
    for (std::size_t i = 0; i < excess.count; ++i) excess[i][i] -= 1;
    const float error = std::sqrt(dot_product(excess.values, excess.values));
    // The iteration diverges from far away; a shorter step brings it near.
    const float step = 0.5F / std::max(1.0F, error / 1.5F);
    add_scaled(filters.values, -step, product_of(excess.in(), filters.in()).values);
    if (error < 1e-3F) return;
  }
}

}  // namespace

Rows pool_pairs(MatrixIn responses) {
  Rows pooled(responses.rows, responses.columns / 2);
  for (std::size_t i = 0; i < pooled.count; ++i) {
    const float* first = responses.row(i);
    const float* second = first + pooled.width;
    const std::span<float> row = pooled[i];
    for (std::size_t j = 0; j < row.size(); ++j) {
      row[j] = std::sqrt(kPoolingEpsilon + first[j] * first[j] + second[j] * second[j]);
    }
  }
  return pooled;
}

Isa fit_isa(MatrixIn white, const IsaOptions& options) {
  constexpr float kMomentum = 0.85F;
  constexpr std::size_t kPatience = 10;
  Isa isa{.filters = Rows(white.columns, white.columns)};
  Random random(options.seed);
  for (float& value : isa.filters.values) value = random.normal();
  gram_schmidt(isa.filters);

  IsaSlope slope = isa_slope(white, isa.filters);
  std::vector<float> velocity(isa.filters.values.size());
  std::vector<double> history;
  float rate = 1;
  for (; isa.steps < options.most_steps; ++isa.steps) {
    history.push_back(slope.objective);
    if (history.size() > kPatience &&
        history[history.size() - 1 - kPatience] < slope.objective * (1 + options.tolerance)) {
      break;
    }
    add_scaled(velocity, -rate, slope.gradient.values);
    Rows moved = isa.filters;
    add_scaled(moved.values, 1, velocity);
    restore_orthonormality(moved);
    IsaSlope there = isa_slope(white, moved);
    const bool better = there.objective < slope.objective;
    if (better) {
      isa.filters = std::move(moved);
      slope = std::move(there);
    }
    rate *= better ? 1.1F : 0.5F;
    for (float& value : velocity) value *= better ? kMomentum : 0;
  }
  isa.objective = slope.objective;
  return isa;
}

}  // namespace kinarc::learn
