#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/parallel.h"
#include "learn/distances.h"
#include "learn/rows.h"
#include "model/archive.h"

namespace kinarc::classify::jisa {

inline constexpr std::size_t kWords = 700;

/// Turns blocks into words: two stacked ISA layers, each after whitening, and then a codebook.
class Vocabulary {
 public:
  static constexpr std::size_t kFitStages = 3;

  /// Learns from unlabelled blocks, and adds the entries that the constructor reads.
  static void fit(const learn::Rows& blocks, std::uint64_t seed, ProgressMeter& meter,
                  Archive& archive);

  explicit Vocabulary(const Archive& archive);

  [[nodiscard]] std::vector<std::size_t> words_of(const learn::Rows& blocks) const;

  /// A layer's whitening and its filters, as one step.
  struct Layer {
    Layer(const Archive& archive, std::string_view name, std::size_t inputs, std::size_t outputs);

    [[nodiscard]] learn::Rows apply(const learn::Rows& samples) const;

    learn::MatrixIn weights;
    std::span<const float> offsets;
  };

 private:
  Layer bottom_;
  Layer top_;
  learn::Panels codebook_;
};

}  // namespace kinarc::classify::jisa
