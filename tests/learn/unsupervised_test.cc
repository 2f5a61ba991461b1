#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "learn/isa.h"
#include "learn/kmeans.h"
#include "learn/pca.h"
#include "learn/random_rows.h"

namespace kinarc::learn {
namespace {

Rows random_rotation(std::size_t side, Random& random) {
  Rows rotation = random_rows(side, side, random);
  gram_schmidt(rotation);
  return rotation;
}

void expect_identity(const Rows& square, float tolerance) {
  for (std::size_t i = 0; i < square.count; ++i) {
    for (std::size_t j = 0; j < square.width; ++j) {
      EXPECT_NEAR(square[i][j], i == j ? 1 : 0, tolerance);
    }
  }
}

TEST(Isa, RecoversPlantedSubspacesAndKeepsItsFiltersOrthonormal) {
  constexpr std::size_t kPlanes = 6;
  Random random(1);
  // Each plane is seldom active, and then in any direction: only the planes can be told apart.
  Rows sources(6000, 2 * kPlanes);
  for (std::size_t at = 0; at < sources.values.size(); at += 2) {
    const float length = random.chance(0.125F) ? 4 : 0.1F;
    const float angle = random.uniform(0, 2 * std::numbers::pi_v<float>);
    sources.values[at] = length * std::cos(angle);
    sources.values[at + 1] = length * std::sin(angle);
  }
  const Rows mixing = random_rotation(sources.width, random);
  const Isa isa = fit_isa(product_of(sources.in(), mixing.in()).in(), {.tolerance = 1e-5});

  EXPECT_LT(isa.steps, IsaOptions().most_steps);
  expect_identity(product_of(isa.filters.in(), isa.filters.in(), Product::kRightTransposed), 1e-4F);
  const Rows overlap = product_of(isa.filters.in(), mixing.in(), Product::kRightTransposed);
  std::set<std::size_t> found;
  for (std::size_t pair = 0; pair < kPlanes; ++pair) {
    for (std::size_t plane = 0; plane < kPlanes; ++plane) {
      const auto share = [&](std::size_t filter) {
        return std::hypot(overlap[filter][2 * plane], overlap[filter][2 * plane + 1]);
      };
      if (share(pair) > 0.99F && share(pair + kPlanes) > 0.99F) found.insert(plane);
    }
  }
  EXPECT_EQ(found.size(), kPlanes);
}

TEST(Pca, FindsThePlantedAxesAndWhitens) {
  Random random(2);
  Rows sources = random_rows(3000, 40, random);
  for (std::size_t at = 0; at < sources.values.size(); ++at) {
    sources.values[at] = 5 + sources.values[at] * std::pow(0.6F, static_cast<float>(at % 40));
  }
  const Rows rotation = random_rotation(40, random);
  const Rows samples = product_of(sources.in(), rotation.in());
  Pca pca = fit_pca(samples.in(), 4);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_GT(std::abs(dot_product(pca.axes[i], rotation[i])), 0.99);
  }
  pca.whiten(0);
  const Rows white = pca.project(samples.in());
  Rows covariance = product_of(white.in(), white.in(), Product::kLeftTransposed);
  for (float& value : covariance.values) value /= 3000;
  expect_identity(covariance, 1e-3F);
}

TEST(Pca, KeepsDistancesWhenThereAreFewerSamplesThanAxes) {
  Random random(3);
  const Rows samples = random_rows(5, 50, random);
  const Rows projected = fit_pca(samples.in(), 20).project(samples.in());
  EXPECT_NEAR(squared_distance(projected[0], projected[4]),
              squared_distance(samples[0], samples[4]), 0.01);
}

TEST(KMeans, FindsSeparateClusters) {
  Random random(4);
  const Rows truth = random_rows(12, 10, random);
  Rows samples = random_rows(2400, 10, random);
  for (std::size_t i = 0; i < samples.count; ++i) {
    for (float& value : samples[i]) value *= 0.01F;
    add_scaled(samples[i], 1, truth[i % truth.count]);
  }
  const Rows centres = fit_kmeans(samples.in(), truth.count, 5, 0);
  const std::vector<std::size_t> places = Panels(centres.in()).nearest(truth.in());
  for (std::size_t i = 0; i < truth.count; ++i) {
    EXPECT_LT(squared_distance(centres[places[i]], truth[i]), 1e-4);
  }
}

TEST(KMeans, TakesMoreCentresThanThereAreSamples) {
  Random random(5);
  const Rows samples = random_rows(3, 4, random);
  const Rows centres = fit_kmeans(samples.in(), 20, 3, 0);
  const std::vector<std::size_t> places = Panels(centres.in()).nearest(samples.in());
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_LT(squared_distance(centres[places[i]], samples[i]), 1e-10);
  }
}

}  // namespace
}  // namespace kinarc::learn
