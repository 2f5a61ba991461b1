#pragma once

#include "kinarc/evaluate.h"

namespace kinarc::test {

inline double f1(const Model& model, const Recording& recording, Rule rule = Rule::kDeadline,
                 double tolerance_seconds = kToleranceSeconds) {
  const Detections detections = {detect(model, recording)};
  return score({&recording, 1}, detections, tolerance_seconds).mean(rule).value().f1;
}

}  // namespace kinarc::test
