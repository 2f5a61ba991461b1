#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace kinarc::cli {

using TextSink = std::function<void(std::string_view text)>;

/// Runs `job(0)` to `job(count - 1)` in parallel, and passes what they write to `output` as if they
/// had run one after another: up to the first that throws, whose exception is passed on. Jobs that
/// are ahead of their turn wait once they hold `max_held_bytes` between them.
void run_in_order(std::size_t count, const std::function<void(std::size_t, const TextSink&)>& job,
                  const TextSink& output, std::size_t max_held_bytes = std::size_t{8} << 20U);

}  // namespace kinarc::cli
