#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "classify/jisa/vocabulary.h"
#include "classify/trace.h"
#include "kinarc/clips.h"

namespace kinarc::classify::jisa {

/// A joint's feature is its histogram of words, and then the moments of its offsets.
inline constexpr std::size_t kOffsetsSize = moments_size(3);
inline constexpr std::size_t kFeatureSize = kWords + kOffsetsSize;

/// The features of some standard joints, a row each.
learn::Rows joint_features(const Clip& clip, std::span<const int> joints,
                           const Vocabulary& vocabulary);

/// A model keeps features in 16 bits.
void append_packed(const learn::Rows& features, std::vector<std::int16_t>& packed);
learn::Rows unpacked(std::span<const std::int16_t> packed);

/// Between two features of one joint: χ² of the histograms, and the offsets' squared distance.
using JointDistance = std::array<float, 2>;
JointDistance joint_distance(std::span<const float> a, std::span<const float> b);

/// The joints that share a kernel, as places in the model's list; a single joint is there twice.
using JointGroup = std::array<std::size_t, 2>;

/// Bones that join the given standard joints into one tree, across any that are missing.
std::vector<JointGroup> bones_among(std::span<const int> joints);

}  // namespace kinarc::classify::jisa
