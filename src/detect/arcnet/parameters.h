#pragma once

#include <vector>

#include "body/pose.h"
#include "detect/arcnet/trigger.h"
#include "learn/layer.h"
#include "model/archive.h"

namespace kinarc::arcnet {

/// Networks of one shape that take History's features as they are.
using Members = std::vector<std::vector<learn::Layer>>;

/// All that training decides.
struct Parameters {
  Members members;
  std::vector<ClassRule> rules;
  body::Parts parts = 0;     ///< Those that the networks look at, when the tracker sees them.
  body::Parts required = 0;  ///< Those that they cannot do without.
};

/// Weights are stored in 16 bits.
Archive to_archive(const Parameters& parameters);
Parameters parameters_from(const Archive& archive);

}  // namespace kinarc::arcnet
