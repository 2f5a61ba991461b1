#pragma once

#include <optional>
#include <span>
#include <string>

#include "frame/command.h"

namespace kinarc::cli {

/// Sets the options from the words after the command's name. Returns the text for --help if the
/// words ask for it. Throws UsageError.
std::optional<std::string> parse_arguments(const Help& help, const Arguments& arguments,
                                           std::span<const std::string> words);

}  // namespace kinarc::cli
