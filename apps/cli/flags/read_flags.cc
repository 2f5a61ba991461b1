#include "flags/read_flags.h"

namespace kinarc::cli {

void add_read_flags(Arguments& arguments, ReadOptions& options) {
  arguments.group("Reading files");
  arguments.choice("--up", options.up,
                   {{"x", Axis::kX},
                    {"-x", Axis::kMinusX},
                    {"y", Axis::kY},
                    {"-y", Axis::kMinusY},
                    {"z", Axis::kZ},
                    {"-z", Axis::kMinusZ}},
                   "The axis that points up (default: found from the body)");
  arguments.option("--rate", "HZ", options.rate_hz, "Frames a second, for files with no time");
  arguments.option("--subject-pattern", "REGEX", options.subject_pattern,
                   "Finds the subject in a file's name, as its first group (default: the folder)");
}

}  // namespace kinarc::cli
