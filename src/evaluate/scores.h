#pragma once

#include <span>

#include "kinarc/recording.h"

namespace kinarc {

/// Throws Error unless every recording has labels and the tolerance makes sense.
void require_scorable(std::span<const Recording> recordings, double tolerance_seconds);

}  // namespace kinarc
