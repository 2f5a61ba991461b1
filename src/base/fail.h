#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "kinarc/error.h"

namespace kinarc {

/// Throws Error with a formatted message.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `job`, and puts the name of what it works on before the message of any Error.
template <typename Job>
auto naming(std::string_view name, Job&& job) {
  try {
    return std::forward<Job>(job)();
  } catch (const Error& error) {
    if (name.empty()) throw;
    fail("{}: {}", name, error.what());
  }
}

}  // namespace kinarc
