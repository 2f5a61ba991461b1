#pragma once

#include "kinarc/clips.h"
#include "model/archive.h"

namespace kinarc::classify {

/// Checks a clip model's entries and hands them to its method.
ClipModel clip_model_from(Archive archive);

}  // namespace kinarc::classify
