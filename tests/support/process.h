#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/files.h"

namespace kinarc::test {

struct Outcome {
  int status = 0;  ///< As a shell gives it: 128 + N for a process that signal N ended.
  std::string out;
  std::string err;
  long peak_kilobytes = 0;
};

/// A child process, killed with this object if it is still running. POSIX only.
class Process {
 public:
  Process(const std::filesystem::path& program, const std::vector<std::string>& arguments,
          const std::filesystem::path& input = "/dev/null");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Outcome wait();

 private:
  TemporaryFolder output_;
  int id_ = 0;
};

#ifdef KINARC_PROGRAM
/// Runs the program, for tests that kinarc_program_tests builds.
inline Outcome run_kinarc(const std::vector<std::string>& arguments,
                          const std::filesystem::path& input = "/dev/null") {
  return Process(KINARC_PROGRAM, arguments, input).wait();
}
#endif

}  // namespace kinarc::test
