// Prints the least CPU seconds, of several tries, that reading a recording takes: whole, and a
// frame at a time. csv_rivals.py runs it beside pandas.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <exception>

#include "kinarc/io.h"

namespace {

template <typename Job>
double least_seconds(const Job& job) {
  double least = INFINITY;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const std::clock_t start = std::clock();
    job();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw kinarc::Error("usage: csv_read_bench RECORDING");
  const double whole = least_seconds([&] { kinarc::read_recording(argv[1]); });
  const double streamed = least_seconds([&] {
    for (const auto reader = kinarc::open_recording(argv[1]); reader->next();) continue;
  });
  fmt::print("{} {}\n", whole, streamed);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
