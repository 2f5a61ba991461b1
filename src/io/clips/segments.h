#pragma once

#include "kinarc/clips.h"

// Labelled segments of recordings, as clips.
namespace kinarc::io {

/// All but `load`. Throws Error if the label has no start and end.
ClipSource segment_source(const Recording& recording, const Label& label);

/// The frames from the label's start to its end, with their depth.
Clip cut_segment(const Clip& whole, const Label& label);

}  // namespace kinarc::io
