#include "classify/jisa/vocabulary.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classify/jisa/blocks.h"
#include "learn/isa.h"
#include "learn/kmeans.h"
#include "learn/pca.h"

namespace kinarc::classify::jisa {
namespace {

using learn::Rows;

constexpr std::size_t kBottomFilters = 128;
constexpr std::size_t kTopFilters = 32;
/// A descriptor joins the top layer's pooled responses to this many of its whitened inputs.
constexpr std::size_t kPassedOn = 16;
constexpr std::size_t kDescriptorSize = kTopFilters / 2 + kPassedOn;
constexpr std::size_t kIsaSamples = 12288;

/// Stores whitening followed by ISA as one matrix, with the first whitened components after it.
void fit_layer(const Rows& samples, std::size_t filters, std::size_t passed_on, std::uint64_t seed,
               std::string_view name, Archive& archive) {
  const std::size_t every = 1 + (samples.count - 1) / kIsaSamples;
  const learn::MatrixIn some{samples.values.data(), samples.count / every, samples.width,
                             samples.width * every};
  learn::Pca pca = learn::fit_pca(some, filters);
  pca.whiten(1e-3F);
  const learn::Isa isa = learn::fit_isa(pca.project(some).in(), {.seed = seed});
  Rows weights = learn::product_of(isa.filters.in(), pca.axes.in());
  for (std::size_t i = 0; i < passed_on; ++i) weights.append(pca.axes[i]);
  std::vector<float> offsets;
  for (std::size_t i = 0; i < weights.count; ++i) {
    offsets.push_back(learn::dot_product(weights[i], pca.mean));
  }
  archive.put(fmt::format("{}.weights", name), learn::transposed(weights.in()).values);
  archive.put(fmt::format("{}.offsets", name), std::move(offsets));
}

Vocabulary::Layer bottom_layer(const Archive& archive) {
  return {archive, "bottom", kBlockSize, kBottomFilters};
}

Vocabulary::Layer top_layer(const Archive& archive) {
  return {archive, "top", kBottomFilters / 2, kTopFilters + kPassedOn};
}

/// From the bottom layer's pooled responses.
Rows descriptors_of(const Rows& pooled, const Vocabulary::Layer& top) {
  const Rows responses = top.apply(pooled);
  const Rows pairs =
      learn::pool_pairs({responses.values.data(), responses.count, kTopFilters, responses.width});
  Rows descriptors(responses.count, kDescriptorSize);
  for (std::size_t i = 0; i < descriptors.count; ++i) {
    const std::span<float> row = descriptors[i];
    std::ranges::copy(responses[i].last(kPassedOn), std::ranges::copy(pairs[i], row.begin()).out);
    const float scale = 1 / std::sqrt(learn::dot_product(row, row));
    for (float& value : row) value *= scale;
  }
  return descriptors;
}

}  // namespace

Vocabulary::Layer::Layer(const Archive& archive, std::string_view name, std::size_t inputs,
                         std::size_t outputs)
    : weights(learn::as_rows(archive.floats(fmt::format("{}.weights", name), inputs * outputs),
                             outputs)),
      offsets(archive.floats(fmt::format("{}.offsets", name), outputs)) {}

Rows Vocabulary::Layer::apply(const Rows& samples) const {
  Rows responses = learn::product_of(samples.in(), weights);
  learn::subtract_from_rows(responses, offsets);
  return responses;
}

void Vocabulary::fit(const Rows& blocks, std::uint64_t seed, ProgressMeter& meter,
                     Archive& archive) {
  constexpr int kRounds = 8;
  fit_layer(blocks, kBottomFilters, 0, seed, "bottom", archive);
  meter.advance();
  const Rows pooled = learn::pool_pairs(bottom_layer(archive).apply(blocks).in());
  fit_layer(pooled, kTopFilters, kPassedOn, seed, "top", archive);
  meter.advance();
  const Rows descriptors = descriptors_of(pooled, top_layer(archive));
  archive.put("words", learn::fit_kmeans(descriptors.in(), kWords, kRounds, seed).values);
  meter.advance();
}

Vocabulary::Vocabulary(const Archive& archive)
    : bottom_(bottom_layer(archive)),
      top_(top_layer(archive)),
      codebook_(
          learn::as_rows(archive.floats("words", kWords * kDescriptorSize), kDescriptorSize)) {}

std::vector<std::size_t> Vocabulary::words_of(const Rows& blocks) const {
  return codebook_.nearest(
      descriptors_of(learn::pool_pairs(bottom_.apply(blocks).in()), top_).in());
}

}  // namespace kinarc::classify::jisa
