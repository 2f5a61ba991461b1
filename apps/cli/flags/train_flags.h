#pragma once

#include "frame/arguments.h"
#include "kinarc/train.h"

namespace kinarc::cli {

/// --method, --seed and the methods' own flags. The library refuses a method that it lacks.
void add_train_flags(Arguments& arguments, TrainOptions& options);

}  // namespace kinarc::cli
