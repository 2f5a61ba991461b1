#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "kinarc/clips.h"
#include "learn/rows.h"

// A joint's volume is the depth around it, frame after frame. Blocks are sampled densely from it.
namespace kinarc::classify::jisa {

inline constexpr std::size_t kRegionSide = 24;
inline constexpr std::size_t kBlockSide = 12;
inline constexpr std::size_t kBlockFrames = 10;
inline constexpr std::size_t kSpaceStride = 4;
inline constexpr std::size_t kTimeStride = 2;
inline constexpr std::size_t kBlocksASide = (kRegionSide - kBlockSide) / kSpaceStride + 1;
inline constexpr std::size_t kBlocksAJoint = kBlocksASide * kBlocksASide;

/// A block is given by the lower half of its cosine transform along each axis. Whitening would drop
/// the rest anyway, and overlapping blocks can share the transform's work.
inline constexpr std::size_t kSpaceWaves = kBlockSide / 2;
inline constexpr std::size_t kTimeWaves = kBlockFrames / 2;
inline constexpr std::size_t kBlockSize = kTimeWaves * kSpaceWaves * kSpaceWaves;

/// Is given, for one moment, kBlocksAJoint rows for each joint in turn, with their means removed.
using BlockVisitor = std::function<void(const learn::Rows& blocks)>;

/// Turns the joints' regions, a frame at a time, into blocks.
class BlockCutter {
 public:
  BlockCutter(std::size_t joints, BlockVisitor visit);

  /// `regions` holds kRegionSide rows of kRegionSide values for each joint in turn.
  void push(const learn::Rows& regions);
  /// Repeats the last frame, which also completes a clip that is shorter than a block.
  void finish();

 private:
  void repeat_newest();
  void advance();

  BlockVisitor visit_;
  learn::Rows space_waves_;  ///< Each block's waves along one side, placed in the region.
  learn::Rows recent_;       ///< The last frames' spatial transforms, in a ring.
  learn::Rows blocks_;
  std::size_t frames_ = 0;
};

/// Cuts the volumes of some standard joints. Throws Error if the clip's depth is unusable.
void for_each_blocks(const Clip& clip, std::span<const int> joints, const BlockVisitor& visit);

}  // namespace kinarc::classify::jisa
