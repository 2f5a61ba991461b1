#pragma once

#include <fmt/core.h>

#include <utility>

#include "kinarc/error.h"

namespace kinarc {

/// Throws Error with a formatted message.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace kinarc
