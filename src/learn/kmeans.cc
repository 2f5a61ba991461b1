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

Rows fit_kmeans(MatrixIn samples, std::size_t count, int rounds, std::uint64_t seed) {
  constexpr std::size_t kShare = 1536;
  Random random(seed);
  Rows centres = spread_centres(samples, count, random);
  std::vector<std::vector<std::size_t>> places((samples.rows + kShare - 1) / kShare);
  for (int round = 0; round < rounds; ++round) {
    const Panels codebook(centres.in());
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
