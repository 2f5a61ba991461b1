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

/// What is made sparse: each response alone, as in independent component analysis, or pairs.
enum class Pooling : std::uint8_t { kAlone, kPairs };

IsaSlope isa_slope_of_share(MatrixIn white, const Rows& turned_filters, Pooling pooling) {
  Rows responses = product_of(white, turned_filters.in());
  Rows pooled = pooling == Pooling::kPairs ? pool_pairs(responses.in()) : responses;
  if (pooling == Pooling::kAlone) {
    for (float& value : pooled.values) value = std::sqrt(0.1F + value * value);
  }
  for (std::size_t i = 0; i < responses.count; ++i) {
    const std::span<const float> lengths = pooled[i];
    for (std::size_t first = 0; first < responses.width; first += lengths.size()) {
      float* values = &responses[i][first];
      for (std::size_t j = 0; j < lengths.size(); ++j) values[j] /= lengths[j];
    }
  }
  const std::vector<float> means = column_means(pooled.in());
  const double sum = std::accumulate(means.begin(), means.end(), 0.0);
  return {sum * static_cast<double>(pooled.count) / static_cast<double>(pooled.width),
          product_of(responses.in(), white, Product::kLeftTransposed)};
}

/// The gradient is the part that turns W; the rest would only stretch it.
IsaSlope isa_slope(MatrixIn white, const Rows& filters, Pooling pooling) {
  constexpr std::size_t kShare = 384;
  const Rows turned = transposed(filters.in());
  std::vector<IsaSlope> shares((white.rows + kShare - 1) / kShare);
  parallel_for(shares.size(), [&](std::size_t i) {
    shares[i] = isa_slope_of_share(some_rows(white, i * kShare, kShare), turned, pooling);
  });
  IsaSlope slope{.gradient = Rows(filters.count, filters.width)};
  const auto samples = static_cast<float>(white.rows);
  for (const IsaSlope& share : shares) {
    slope.objective += share.objective / samples;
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

/// Projected gradient descent with momentum, and a rate that follows its success.
class IsaDescent {
 public:
  IsaDescent(MatrixIn white, Rows& filters, Pooling pooling)
      : white_(white), filters_(filters), pooling_(pooling) {
    restart();
  }

  [[nodiscard]] double objective() const { return slope_.objective; }

  void restart() {
    slope_ = isa_slope(white_, filters_, pooling_);
    velocity_.assign(filters_.values.size(), 0);
  }

  void step() {
    constexpr float kMomentum = 0.85F;
    add_scaled(velocity_, -rate_, slope_.gradient.values);
    Rows moved = filters_;
    add_scaled(moved.values, 1, velocity_);
    restore_orthonormality(moved);
    IsaSlope there = isa_slope(white_, moved, pooling_);
    const bool better = there.objective < slope_.objective;
    if (better) {
      filters_ = std::move(moved);
      slope_ = std::move(there);
    }
    rate_ *= better ? 1.1F : 0.5F;
    for (float& value : velocity_) value *= better ? kMomentum : 0;
  }

 private:
  MatrixIn white_;
  Rows& filters_;
  Pooling pooling_;
  IsaSlope slope_;
  std::vector<float> velocity_;
  float rate_ = 1;
};

/// For each two filters, what they would add to the objective as a pair, on some of the samples.
Rows pairing_costs(MatrixIn white, const Rows& filters) {
  const std::size_t every = 1 + white.rows / 2048;
  const MatrixIn some{white.data, white.rows / every, white.columns, white.stride * every};
  Rows energies = product_of(filters.in(), some, Product::kRightTransposed);
  for (float& value : energies.values) value *= value;
  Rows costs(filters.count, filters.count);
  const std::vector<float> ones(some.rows, 1);
  std::vector<float> pooled(some.rows);
  for (std::size_t a = 0; a < costs.count; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      std::ranges::transform(energies[a], energies[b], pooled.begin(),
                             [](float x, float y) { return std::sqrt(x + y); });
      costs[a][b] = costs[b][a] = dot_product(pooled, ones);
    }
  }
  return costs;
}

/// Has two pairs trade filters wherever that clearly helps, which descent cannot do. Tells whether
/// any did.
bool change_partners(MatrixIn white, Rows& filters) {
  const Rows costs = pairing_costs(white, filters);
  const std::size_t half = filters.count / 2;
  std::vector<std::size_t> order(filters.count);
  std::iota(order.begin(), order.end(), 0);
  const auto cost_at = [&](std::size_t place) {
    return costs[order[place]][order[(place + half) % order.size()]];
  };
  for (std::size_t a = 0; a < order.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const float before = cost_at(a) + cost_at(b);
      std::swap(order[a], order[b]);
      if (cost_at(a) + cost_at(b) > 0.997F * before) std::swap(order[a], order[b]);
    }
  }
  Rows reordered;
  for (const std::size_t place : order) reordered.append(filters[place]);
  filters = std::move(reordered);
  return !std::ranges::is_sorted(order);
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
  Isa isa{.filters = Rows(white.columns, white.columns)};
  Random random(options.seed);
  for (float& value : isa.filters.values) value = random.normal();
  gram_schmidt(isa.filters);
  // From a random start, pairs get stuck as blends of two subspaces. Single filters do not, and
  // each then lies in one subspace, so they only need pairing up.
  for (IsaDescent alone(white, isa.filters, Pooling::kAlone);
       isa.steps < options.most_steps * 3 / 10; ++isa.steps) {
    alone.step();
  }
  IsaDescent descent(white, isa.filters, Pooling::kPairs);
  for (bool settled = false; !settled && isa.steps < options.most_steps;) {
    constexpr int kStepsARound = 15;
    const double before = descent.objective();
    if (change_partners(white, isa.filters)) descent.restart();
    for (int step = 0; step < kStepsARound; ++step, ++isa.steps) descent.step();
    settled = before < descent.objective() * (1 + options.tolerance);
  }
  isa.objective = descent.objective();
  return isa;
}

}  // namespace kinarc::learn
