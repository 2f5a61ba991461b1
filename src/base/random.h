#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace kinarc {

/// SplitMix64. The standard library's distributions differ from platform to platform; these do not.
class Random {
 public:
  /// Each `stream` of one seed is a sequence of its own, for one task of a parallel job.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
    state_ = next() + stream;
    state_ = next();
  }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  /// In [0, 1).
  float uniform() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  bool chance(float probability) { return uniform() < probability; }
  /// In [0, count), for a count under 2³².
  std::size_t below(std::size_t count) { return ((next() >> 32U) * count) >> 32U; }

  /// Near enough to normal for noise: the sum of four uniform numbers, so within 3.5 deviations.
  float normal(float deviation = 1) {
    const std::uint64_t bits = next();
    const std::uint64_t sum =
        (bits & 0xffffU) + ((bits >> 16U) & 0xffffU) + ((bits >> 32U) & 0xffffU) + (bits >> 48U);
    return (static_cast<float>(sum) * 0x1p-16F - 2) * 1.7320508F * deviation;
  }

  template <typename T>
  void shuffle(std::span<T> values) {
    for (std::size_t left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace kinarc
