#pragma once

#include <cstddef>

#include "kinarc/clips.h"
#include "learn/rows.h"

namespace kinarc::classify::elastic {

inline constexpr std::size_t kExtremityCount = 4;

/// The trace of the body's outermost moving points in the depth video: to each side, upwards and
/// towards the camera. They follow a hand when the tracker has lost it.
learn::Rows extremity_trace(const Clip& clip);

}  // namespace kinarc::classify::elastic
