#pragma once

#include <filesystem>
#include <string_view>

#include "io/source.h"

namespace kinarc::io {

struct Format {
  std::string_view name;
  std::string_view extensions;  ///< Those that mark its files in a folder, with spaces between.
  /// Tells from the first bytes, or else from the name.
  bool (*recognises)(Input& input);
  OpenSource* open;
  bool binary = false;
};

/// The format of the input, which is left unread. Anything unknown is taken for a table.
const Format& format_of(Input& input);

/// Whether some format has files with this extension.
bool has_recording_extension(const std::filesystem::path& path);

}  // namespace kinarc::io
