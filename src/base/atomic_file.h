#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace kinarc {

/// Has `write` fill a temporary file, which then takes the place of `path`. Whatever happens,
/// `path` holds either its earlier content or all of the new. Throws Error, naming the path and the
/// cause.
void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write);

}  // namespace kinarc
