#include "flags/train_flags.h"

#include <fmt/format.h>

namespace kinarc::cli {
namespace {

void add_cudi3d_flags(Arguments& arguments, Cudi3dOptions& options) {
  arguments.group("With --method cudi3d");
  arguments.flag("--literal", options.literal, "The method as the paper reads, not its best form");
}

}  // namespace

void add_train_flags(Arguments& arguments, TrainOptions& options) {
  arguments.group("Training");
  arguments.option(
      "--method", "NAME", options.method,
      fmt::format("One of {} (default: {})", fmt::join(stream_methods(), ", "), options.method));
  arguments.option("--seed", "N", options.seed, "The same data and seed give the same model");
  add_cudi3d_flags(arguments, options.cudi3d);
}

}  // namespace kinarc::cli
