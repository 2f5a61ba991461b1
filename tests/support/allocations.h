#pragma once

#include <cstddef>
#include <functional>

namespace kinarc::test {

/// How many times `job` takes memory from the heap, by `new` or by `malloc` as Eigen does, on the
/// calling thread.
std::size_t count_allocations(const std::function<void()>& job);

}  // namespace kinarc::test
