#pragma once

#include <string>

#include "kinarc/clips.h"

namespace kinarc::cli {

/// The accuracy, overall and for each class, and the commonest confusions.
std::string evaluation_words(const ClipEvaluation& evaluation, bool list_mistakes);
/// All of it, with the confusion matrix and each mistake, as one line.
std::string evaluation_json(const ClipEvaluation& evaluation);
/// A row for each labelled class, and a column for each answer.
std::string confusion_table(const ClipEvaluation& evaluation);

/// What `info` says of a clip model.
std::string clip_model_words(const std::string& file, const ClipModel& model);
std::string clip_model_json(const std::string& file, const ClipModel& model);

}  // namespace kinarc::cli
