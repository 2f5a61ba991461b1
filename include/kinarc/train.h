#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kinarc/cudi3d.h"
#include "kinarc/model.h"
#include "kinarc/recording.h"
#include "kinarc/work.h"

namespace kinarc {

struct TrainOptions {
  std::string method = "arcnet";
  std::uint64_t seed = 0;
  Cudi3dOptions cudi3d;
};

/// What to expect of a model, measured on performances that were held out inside training.
struct TrainingReport {
  struct Class {
    std::string name;
    int examples = 0;
    double precision = 0;
    double recall = 0;
  };
  struct Confusion {
    std::string labelled;
    std::string detected;
    int count = 0;
  };
  /// A label that looks wrong, or a performance that seems to lack one.
  struct Doubt {
    std::string recording;
    double time = 0;
    std::string reason;
  };

  std::string folds;  ///< How the data was split, such as "4 folds by subject".
  std::vector<Class> classes;
  double false_per_minute = 0;
  std::vector<Confusion> confusions;  ///< The commonest first.
  std::vector<Doubt> doubts;          ///< The surest first.
  std::vector<std::string> advice;    ///< What to record next.
};

struct TrainingResult {
  Model model;
  TrainingReport report;
};

/// Learns the labelled gestures. The same recordings and options give the same model on any number
/// of threads. Throws Error if a recording has no labels, or if there is too little to learn from.
TrainingResult train(std::span<const Recording> recordings, const TrainOptions& options = {},
                     const WorkOptions& work = {});

/// The names that TrainOptions::method takes.
std::vector<std::string> stream_methods();

}  // namespace kinarc
