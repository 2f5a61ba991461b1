#pragma once

#include <string>

#include "kinarc/clips.h"

namespace kinarc::cli {

/// The JISA paper's figure 3, as SVG: a skeleton for each class, with its heavy joints or bones in
/// thick red. Throws Error if the model's method does not weigh joints.
std::string joint_figure(const ClipModel& model);

}  // namespace kinarc::cli
