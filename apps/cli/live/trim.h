#pragma once

#include <optional>

#include "kinarc/recording.h"

namespace kinarc::cli {

struct Stir {
  double start = 0;
  double end = 0;
  float strength = 0;  ///< The fastest change of a limb, in its own lengths a second.
};

/// The extent of the movement that is under way at some time in [from, to], with any holds inside
/// it. The track should include some stillness around that. Nothing if the person kept still.
std::optional<Stir> find_stir(const Rig& rig, const Track& track, double from, double to);

}  // namespace kinarc::cli
