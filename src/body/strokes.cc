#include "body/strokes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinarc::body {
namespace {

using Eigen::Vector3f;

/// In octaves of duration.
constexpr float kQuickest = -0.6F;
constexpr float kSlowest = 0.9F;

/// `swing` is 0 for a straight stroke, and 1 for one that turns about the origin, as a limb does.
void add_stroke(Path& path, const Vector3f& to, float ticks, float swing, Random& random) {
  const Vector3f from = path.back();
  const float length = (to - from).norm();
  const Vector3f bow =
      random_vector(random, 0.12F * length) - Vector3f::UnitZ() * (0.1F * swing * length * length);
  const auto steps = static_cast<int>(std::ceil(ticks));
  for (int step = 1; step <= steps; ++step) {
    const float share = ease(static_cast<float>(step) / static_cast<float>(steps));
    const Vector3f straight = from + share * (to - from) + 4 * share * (1 - share) * bow;
    const Vector3f swung = straight.normalized() * std::lerp(from.norm(), to.norm(), share);
    path.emplace_back(straight + swing * (swung - straight));
  }
}

/// A few turns of an ellipse, which may be as thin as a line.
void add_swings(Path& path, float size, float period_ticks, Random& random) {
  const Vector3f start = path.back();
  const Vector3f wide = random_vector(random, size);
  const Vector3f round = random_vector(random, random.chance(0.5F) ? size : 0);
  const auto steps = static_cast<int>(period_ticks * static_cast<float>(1 + random.below(3)));
  for (int step = 1; step <= steps; ++step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / period_ticks;
    path.emplace_back(start + std::sin(angle) * wide + (1 - std::cos(angle)) * round);
  }
}

void add_hold(Path& path, std::size_t ticks) {
  path.insert(path.end(), ticks, Vector3f(path.back()));
}

/// People favour the level, the upright and the plane that they face.
Vector3f stroke_direction(Random& random) {
  const float choice = random.uniform();
  Vector3f leaning(1, 1, 0.3F);
  if (choice < 0.6F) leaning = {0.15F, 0.3F, 1};
  if (choice < 0.5F) leaning = {0.15F, 1, 0.15F};
  if (choice < 0.3F) leaning = {1, 0.15F, 0.15F};
  return random_vector(random, 1).cwiseProduct(leaning).normalized();
}

}  // namespace

// Braces, because they fix the order in which the numbers are drawn.
Vector3f random_vector(Random& random, float deviation) {
  return Vector3f{random.normal(deviation), random.normal(deviation), random.normal(deviation)};
}

Path wander(std::size_t ticks, const Vector3f& home, const Territory& territory, Random& random) {
  Path path = {home};
  const float tempo = std::exp2(random.uniform(kQuickest, kSlowest));
  for (bool at_home = true; path.size() < ticks;) {
    const bool nearby = !at_home && random.chance(0.45F);
    at_home = !at_home && !nearby && random.chance(0.55F);
    Vector3f to = home;
    if (!at_home) {
      to = nearby ? Vector3f(path.back() + random_vector(random, territory.swing_size))
                  : territory.any_place(random);
    }
    const float duration = tempo * random.uniform(10, 24) * (nearby ? 0.6F : 1);
    add_stroke(path, to, duration, random.uniform() * std::min(home.norm(), 1.0F), random);
    if (!at_home && random.chance(0.35F)) {
      add_swings(path, 0.7F * territory.swing_size, tempo * random.uniform(10, 26), random);
    } else if (random.chance(0.4F)) {
      add_hold(path, 2 + random.below(20));
    }
  }
  path.resize(ticks);
  return path;
}

Path gesticulate(std::size_t ticks, const Vector3f& home, Random& random) {
  Path path = {home};
  const float tempo = std::exp2(random.uniform(kQuickest, kSlowest));
  const auto stroke_to = [&](const Vector3f& to) {
    const float duration =
        tempo * (6 + 7 * (to - path.back()).norm()) * random.uniform(0.8F, 1.25F);
    add_stroke(path, to, duration, random.uniform(0.3F, 1), random);
  };
  while (path.size() < ticks) {
    const Vector3f centre = Vector3f{random.uniform(-0.2F, 0.7F), random.uniform(-0.7F, 0.9F),
                                     random.uniform(-1, -0.15F)}
                                .normalized();
    const float reach = random.uniform(0.55F, 1);
    const float size = random.uniform(0.2F, 1.1F);
    const bool to_and_fro = random.chance(0.5F);
    Vector3f offset = size * stroke_direction(random);
    for (std::size_t strokes = 2 + random.below(4); strokes > 0; --strokes) {
      const Vector3f place = centre + offset;
      const float extension = reach * std::pow(place.norm(), 0.4F) + random.normal(0.05F);
      stroke_to(place.normalized() * std::clamp(extension, 0.35F, 0.99F));
      offset = to_and_fro ? Vector3f(random_vector(random, 0.1F * size) - offset)
                          : Vector3f(size * stroke_direction(random));
    }
    if (random.chance(0.25F)) add_hold(path, random.below(15));
    stroke_to(home);
    add_hold(path, random.below(20));
  }
  path.resize(ticks);
  // One stroke flows into the next.
  const float lag = random.uniform(0, 0.7F);
  for (std::size_t tick = 1; tick < ticks; ++tick)
    path[tick] += lag * (path[tick - 1] - path[tick]);
  return path;
}

}  // namespace kinarc::body
