#pragma once

#include <cstddef>
#include <cstdint>

#include "learn/rows.h"

namespace kinarc::learn {

/// Lloyd's algorithm from a k-means++ start. With fewer distinct samples than centres, some
/// centres are the same.
Rows fit_kmeans(MatrixIn samples, std::size_t count, int rounds, std::uint64_t seed);

}  // namespace kinarc::learn
