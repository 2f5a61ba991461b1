#include "learn/kmeans.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/parallel.h"
#include "base/random.h"
#include "learn/distances.h"

namespace kinarc::learn {
namespace {

/// Each centre is drawn in proportion to its squared distance from the earlier ones.
Rows spread_centres(MatrixIn samples, std::size_t count, Random& random) {
  // Eight candidates a centre start as well as all would.
  const std::size_t every = std::max<std::size_t>(1, samples.rows / (8 * count));
  const MatrixIn pool{samples.data, samples.rows / every, samples.columns, samples.stride * every};
  const Panels panels(pool);
  std::vector<float> nearest(pool.rows, std::numeric_limits<float>::max());
  std::vector<float> sums(pool.rows);
  Rows centres;
  for (std::size_t chosen = random.below(pool.rows); centres.count < count;) {
    centres.append({pool.row(chosen), pool.columns});
    const std::vector<float> distances = panels.squared_distances(centres[centres.count - 1]);
    for (std::size_t i = 0; i < pool.rows; ++i) nearest[i] = std::min(nearest[i], distances[i]);
    std::partial_sum(nearest.begin(), nearest.end(), sums.begin());
    const auto found = std::ranges::upper_bound(sums, random.uniform() * sums.back());
    chosen = std::min<std::size_t>(found - sums.begin(), pool.rows - 1);
  }
  return centres;
}

}  // namespace

Codebook::Codebook(MatrixIn centres) : turned_(transposed(centres)) {
  for (std::size_t i = 0; i < centres.rows; ++i) {
    const std::span centre(centres.row(i), centres.columns);
    biases_.push_back(-dot_product(centre, centre) / 2);
  }
}

std::vector<std::size_t> Codebook::nearest(MatrixIn samples) const {
  // The nearest centre c has the greatest x·c − ‖c‖²/2. A batch's products stay in the cache.
  constexpr std::size_t kBatch = 96;
  Rows products(kBatch, turned_.width);
  std::vector<std::size_t> places;
  for (std::size_t first = 0; first < samples.rows; first += kBatch) {
    const MatrixIn batch = some_rows(samples, first, kBatch);
    multiply(batch, turned_.in(), {products.values.data(), batch.rows, products.width});
    for (std::size_t i = 0; i < batch.rows; ++i) {
      places.push_back(place_of_greatest_sum(products[i], biases_));
    }
  }
  return places;
}

Rows fit_kmeans(MatrixIn samples, std::size_t count, int rounds, std::uint64_t seed) {
  constexpr std::size_t kShare = 1536;
  Random random(seed);
  Rows centres = spread_centres(samples, count, random);
  std::vector<std::vector<std::size_t>> places((samples.rows + kShare - 1) / kShare);
  for (int round = 0; round < rounds; ++round) {
    const Codebook codebook(centres.in());
    parallel_for(places.size(), [&](std::size_t share) {
      places[share] = codebook.nearest(some_rows(samples, share * kShare, kShare));
    });
    // A running mean, which leaves a centre with no samples where it is.
    std::vector<float> members(count);
    for (std::size_t i = 0; i < samples.rows; ++i) {
      const std::size_t place = places[i / kShare][i % kShare];
      const float share = 1 / ++members[place];
      const std::span<float> centre = centres[place];
      const float* sample = samples.row(i);
      for (std::size_t j = 0; j < centre.size(); ++j) centre[j] += share * (sample[j] - centre[j]);
    }
  }
  return centres;
}

}  // namespace kinarc::learn
