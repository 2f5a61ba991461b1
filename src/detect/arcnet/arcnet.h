#pragma once

#include <memory>

#include "detect/stream.h"
#include "model/archive.h"

namespace kinarc::arcnet {

std::unique_ptr<stream::Method> load(const Archive& archive);

}  // namespace kinarc::arcnet
