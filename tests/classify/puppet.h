#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "kinarc/clips.h"

// A stick figure in front of a depth camera, for tests of the clip methods.
namespace kinarc::puppet {

inline constexpr Camera kCamera{110, 110, 64, 48};
inline constexpr DepthReader::Shape kFrame{.rows = 96, .columns = 128};
inline constexpr std::array<const char*, 4> kMoves = {"left punch", "right punch", "raise", "kick"};

/// Each `take` has its own size, pace, reach and noise.
Clip perform(std::size_t move, int take, double rate_hz = 15);

/// Frames × rows × columns of balls around the joints, before a wall if `wall` is not 0.
std::vector<std::uint16_t> render(const Clip& clip, std::uint16_t wall = 0);
void attach_depth(Clip& clip, std::vector<std::uint16_t> millimetres);

/// Removes the joints whose names `keep` refuses.
void keep_joints(Clip& clip, const std::function<bool(const std::string&)>& keep);
bool is_arm_joint(const std::string& name);

/// The first `moves` moves, in takes [first, first + count), each after `change`.
std::vector<ClipSource> clip_set(std::size_t moves, int first, int count,
                                 const std::function<void(Clip&)>& change = {},
                                 double rate_hz = 15);

}  // namespace kinarc::puppet
