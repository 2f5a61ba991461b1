#pragma once

#include <filesystem>
#include <string_view>

#include "io/source.h"

namespace kinarc::io {

struct Format {
  std::string_view name;
  std::string_view extensions;  ///< How its files' names end, with spaces between.
  /// Tells from the first bytes, or else from the name.
  bool (*recognises)(Input& input);
  OpenSource* open;
};

/// The format of the input, which is left unread. Anything unknown is taken for a table.
const Format& format_of(Input& input);

/// Whether some format has files with this extension.
bool has_recording_extension(const std::filesystem::path& path);

/// Whether the input begins with the word, in any letter case.
bool begins_with(Input& input, std::string_view word);

/// The number after a letter in a data set's file name: "06" after "p" in `P1_1_1_p06.csv`.
std::string word_after(std::string_view letter, const std::filesystem::path& path);

}  // namespace kinarc::io
