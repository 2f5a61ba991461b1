#pragma once

#include <memory>
#include <string_view>

#include "frame/arguments.h"
#include "kinarc/work.h"

namespace kinarc::cli {

struct Help {
  /// One word, or two for a member of a group, such as "reproduce msrc12".
  std::string_view name;
  std::string_view summary;   ///< One line, for the list of commands.
  std::string_view examples;  ///< A command a line.
};

/// One thing that the program does. To add one, write a file in commands/ with a function that
/// returns it, and name the function in commands/commands.inc.
class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  /// Ties options to members, which are set before `run`. --threads and --help are always there.
  virtual void declare(Arguments& arguments) = 0;
  /// Throws Error on failure. It runs under the limit of --threads, and `work` draws a progress
  /// bar.
  virtual void run(const WorkOptions& work) = 0;
};

}  // namespace kinarc::cli
