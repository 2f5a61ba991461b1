#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>

#include "kinarc/work.h"

namespace kinarc {

/// Runs `job` so that parallel_for inside it uses at most `threads` threads. With 0, the limit of
/// an enclosing call holds, or every core is used.
void with_threads(int threads, const std::function<void()>& job);

/// Calls `task(0)` to `task(count - 1)`, on any threads. If tasks throw, the exception of the
/// lowest index is passed on, so that an error does not depend on the number of threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Counts finished steps from any thread, and tells WorkOptions::progress.
class ProgressMeter {
 public:
  ProgressMeter(const WorkOptions& work, std::string stage, std::size_t steps);

  void advance(std::size_t steps = 1);

 private:
  const WorkOptions& work_;
  std::string stage_;
  std::size_t steps_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace kinarc
