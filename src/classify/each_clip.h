#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "base/fail.h"
#include "base/parallel.h"
#include "kinarc/clips.h"

namespace kinarc::classify {

/// Loads `sources[places[i]]` and calls `task(i, clip)`, on any threads. Errors name the clip.
inline void for_each_clip(std::span<const ClipSource> sources, std::span<const std::size_t> places,
                          ProgressMeter& meter,
                          const std::function<void(std::size_t, const Clip&)>& task) {
  parallel_for(places.size(), [&](std::size_t i) {
    const ClipSource& source = sources[places[i]];
    const Clip clip = source.load();
    naming(source.name, [&] { task(i, clip); });
    meter.advance();
  });
}

}  // namespace kinarc::classify
