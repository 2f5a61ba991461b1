#pragma once

#include <memory>

#include "detect/stream.h"
#include "model/archive.h"

namespace kinarc::cudi3d {

/// Throws Error if an entry is missing or impossible.
std::unique_ptr<stream::Method> load(const Archive& archive);

}  // namespace kinarc::cudi3d
