#include "support/allocations.h"

#include <cstdlib>
#include <new>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define KINARC_SANITIZER_HEAP
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KINARC_SANITIZER_HEAP
#endif

namespace {
thread_local std::size_t allocations = 0;
}  // namespace

// Each heap has its own way to be watched, under a name that is not ours to choose.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#if defined(KINARC_SANITIZER_HEAP)

extern "C" __attribute__((visibility("default"))) void __sanitizer_malloc_hook(
    const volatile void* /*memory*/, std::size_t /*bytes*/) {
  ++allocations;
}

#elif defined(__GLIBC__)

#pragma GCC visibility push(default)
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* memory, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);

void* malloc(std::size_t bytes) noexcept {
  ++allocations;
  return __libc_malloc(bytes);
}
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  ++allocations;
  return __libc_calloc(count, bytes);
}
void* realloc(void* memory, std::size_t bytes) noexcept {
  ++allocations;
  return __libc_realloc(memory, bytes);
}
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  ++allocations;
  return __libc_memalign(alignment, bytes);
}
}
#pragma GCC visibility pop

#else  // Elsewhere only `new` is seen.

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes == 0 ? 1 : bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

#endif
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace kinarc::test {

std::size_t count_allocations(const std::function<void()>& job) {
  const std::size_t before = allocations;
  job();
  return allocations - before;
}

}  // namespace kinarc::test
