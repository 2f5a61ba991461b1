#include "flags/train_flags.h"

#include <fmt/format.h>

#include "kinarc/clips.h"

namespace kinarc::cli {
namespace {

void add_cudi3d_flags(Arguments& arguments, Cudi3dOptions& options) {
  arguments.group("With --method cudi3d");
  arguments.flag("--literal", options.literal, "The method as the paper reads, not its best form");
  arguments.flag("--temporal", options.temporal, "Measure windows by the clock, not by movement");
  using enum Cudi3dOptions::Windows;
  arguments.choice("--windows", options.windows,
                   {{"each", kEach}, {"avg", kAverage}, {"min", kMinimum}, {"three", kThree}},
                   "Which window sizes get a classifier (default: each class's)");
  arguments.option("--window-scale", "X", options.window_scale, "Scale every window (default: 1)")
      .within(0.1, 1);
  arguments
      .option("--levels", "N", options.levels,
              "1: features of the whole window; 2: of its halves too (default)")
      .within(1, 2);
}

}  // namespace

void add_train_flags(Arguments& arguments, TrainOptions& options, std::string* clip_method) {
  arguments.group("Training");
  std::string help =
      fmt::format("One of {} (default: {})", fmt::join(stream_methods(), ", "), options.method);
  if (clip_method != nullptr) {
    help += fmt::format("; with --clips, of {} (default: {})", fmt::join(clip_methods(), ", "),
                        *clip_method);
  }
  arguments.custom("--method", "NAME", help, [&options, clip_method](const std::string& name) {
    options.method = name;
    if (clip_method != nullptr) *clip_method = name;
  });
  arguments.option("--seed", "N", options.seed, "The same data and seed give the same model");
  add_cudi3d_flags(arguments, options.cudi3d);
}

}  // namespace kinarc::cli
