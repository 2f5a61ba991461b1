#pragma once

#include <string>
#include <string_view>

#include "kinarc/detector.h"

namespace kinarc::cli {

/// One line of JSON. It has no "file" when `file` is empty.
std::string event_json(const Event& event, std::string_view person, std::string_view file = {});

/// One line for people, without its line break.
std::string event_words(const Event& event, std::string_view person);

}  // namespace kinarc::cli
