#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kinarc/detector.h"
#include "kinarc/recording.h"
#include "kinarc/train.h"
#include "kinarc/work.h"

// The CuDi3D paper's leave-subjects-out protocol on MSRC-12.
namespace kinarc::cli::msrc12 {

/// How the subjects were told what to do, in the order of the paper's tables.
inline constexpr std::array<std::string_view, 5> kModalities = {"video+text", "images+text", "text",
                                                                "video", "images"};
/// Fold k tests the subjects whose number ends in k.
inline constexpr int kFolds = 10;

/// What a name such as P1_2_9A_p19 says.
struct SequenceName {
  std::size_t modality = 0;  ///< The place in kModalities.
  int subject = 0;
};
std::optional<SequenceName> parse_name(std::string_view stem);

/// The labelled recordings of one modality.
struct Modality {
  std::size_t index = 0;
  std::vector<Recording> recordings;
  std::vector<int> folds;  ///< For each recording.
};

/// Throws Error if the folder has no labelled recording of one of the modalities.
std::vector<Modality> read_modalities(const std::filesystem::path& folder,
                                      std::span<const std::size_t> wanted, const WorkOptions& work);

/// What was detected in a recording by the model that did not learn from its subject.
struct Trial {
  int fold = 0;
  std::vector<Label> labels;
  std::vector<Detection> detections;
};
using Trials = std::vector<Trial>;

/// For each modality, its trials in the first `folds` folds.
std::vector<Trials> run_folds(std::span<const Modality> modalities, int folds,
                              const TrainOptions& options, std::string_view stage,
                              const WorkOptions& work);

/// The paper's limit on a detection's delay.
inline constexpr int kDeadlineFrames = 10;

/// The mean F1 of the classes, with counts pooled over the trials. A detection counts from the
/// gesture's start until `frames` after its action point.
double f1_until(std::span<const Trial> trials, int frames = kDeadlineFrames);
/// The same, within ten frames of the action point on either side.
double strict_f1(std::span<const Trial> trials);
/// The standard deviation of f1_until from fold to fold.
double fold_deviation(std::span<const Trial> trials);

}  // namespace kinarc::cli::msrc12
