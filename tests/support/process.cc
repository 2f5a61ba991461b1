#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#ifdef __APPLE__
extern char** environ;
#endif

namespace kinarc::test {

Process::Process(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                 const std::filesystem::path& input) {
  std::vector<std::string> words = arguments;
  words.insert(words.begin(), program.string());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const std::filesystem::path out = output_.write("out", "");
  const std::filesystem::path err = output_.write("err", "");
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), O_WRONLY, 0);

  // A test run in the background inherits ignored signals, which the child would keep.
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  sigset_t every_signal;
  sigfillset(&every_signal);
  posix_spawnattr_setsigdefault(&settings, &every_signal);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawn(&id_, program.c_str(), &files, &settings, pointers.data(), environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), program.string());
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Outcome Process::wait() {
  int state = 0;
  rusage usage{};
  wait4(id_, &state, 0, &usage);
  id_ = 0;
  return {WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state), read_file(output_ / "out"),
          read_file(output_ / "err"), usage.ru_maxrss};
}

}  // namespace kinarc::test
