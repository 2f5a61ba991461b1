#include "io/formats.h"

#include <algorithm>
#include <array>

#include "io/text.h"

namespace kinarc::io {

// Each is defined in its own file under formats/.
extern const Format kCsvFormat, kMsrc12Format;

namespace {

// The first that recognises a file reads it.
constexpr std::array kFormats = {&kMsrc12Format, &kCsvFormat};

}  // namespace

const Format& format_of(Input& input) {
  return **std::ranges::find_if(kFormats,
                                [&](const Format* format) { return format->recognises(input); });
}

bool has_recording_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const Format* format : kFormats) {
    for (std::string_view rest = format->extensions; !rest.empty();) {
      if (take_word(rest) == extension) return true;
    }
  }
  return false;
}

}  // namespace kinarc::io
