#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "kinarc/clip_io.h"

namespace kinarc::io {

/// Nothing if the file is not a table with a column named `recording`.
std::optional<std::vector<ClipSource>> read_manifest(const std::filesystem::path& path,
                                                     const ClipReadOptions& options);

/// A clip that is read from its files each time that it is loaded.
std::function<Clip()> clip_loader(ClipFiles files, std::shared_ptr<const ClipReadOptions> options);

/// read_clip, for a recording that has been read already.
Clip clip_in(const Recording& recording, const ClipFiles& files, const ClipReadOptions& options);

}  // namespace kinarc::io
