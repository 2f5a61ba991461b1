#include "kinarc/evaluate.h"

#include <set>

#include "base/fail.h"
#include "evaluate/scores.h"
#include "events/scores_text.h"
#include "flags/detector_flags.h"
#include "flags/read_flags.h"
#include "flags/train_flags.h"
#include "frame/command.h"
#include "frame/console.h"

namespace kinarc::cli {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// A score on what was trained on would look good and mean nothing.
void require_each_once(Paths paths, const Paths& more) {
  paths = find_recordings(paths);
  if (!more.empty()) std::ranges::copy(find_recordings(more), std::back_inserter(paths));
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : paths) {
    if (seen.insert(weakly_canonical(path)).second) continue;
    fail("{}: is given twice, so it could be both trained and tested on", path.string());
  }
}

class EvaluateCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"evaluate", "Measure how well gestures are detected in data that was not trained on",
            R"(kinarc evaluate recordings/
               kinarc evaluate recordings/ --test newcomers/ --json
               kinarc evaluate newcomers/ --model gestures.kinarc --mistakes)"};
  }

  void declare(Arguments& arguments) override {
    constexpr int kMaxFolds = 1000;
    constexpr double kMaxToleranceSeconds = 60;
    arguments.positional("RECORDING", inputs_, "Labelled recordings, or folders of them").many();
    arguments.option("--folds", "N", folds_, "Cross-validate in at most N folds (default: 5)")
        .within(2, kMaxFolds);
    arguments.option("--test", "PATH...", tests_, "Train on the recordings, and test on these")
        .many();
    arguments.option("--model", "MODEL", model_, "Test this model on the recordings");
    arguments
        .option("--tolerance", "SECONDS", options_.tolerance_seconds,
                "How far from its due time an event may be (default: 0.35)")
        .within(0, kMaxToleranceSeconds);
    arguments.flag("--mistakes", mistakes_, "List every missed label and false event");
    arguments.flag("--json", json_, "Print everything as one line of JSON");
    add_sensitivity_flag(arguments, options_.detecting);
    add_train_flags(arguments, options_.training);
    add_read_flags(arguments, reading_);
  }

  void run(const WorkOptions& work) override {
    if (inputs_.empty()) throw UsageError("RECORDING is required");
    if ((folds_ ? 1 : 0) + (model_ ? 1 : 0) + (tests_.empty() ? 0 : 1) > 1) {
      throw UsageError("give only one of --folds, --test and --model");
    }
    require_each_once(inputs_, tests_);
    const std::vector<Recording> tested =
        read_recordings(tests_.empty() ? inputs_ : tests_, reading_, work);
    const Evaluation evaluation = measure(tested, work);
    if (json_) {
      print(evaluation_json(evaluation, tested));
      return;
    }
    print(
        fmt::format("Measured on {}.\n\n{}", evaluation.protocol, scores_words(evaluation.scores)));
    if (mistakes_) print(mistakes_words(evaluation.scores, tested));
  }

 private:
  Evaluation measure(std::span<const Recording> tested, const WorkOptions& work) {
    if (model_) return evaluate(Model::load(*model_), tested, options_, work);
    if (tests_.empty()) {
      options_.folds = folds_.value_or(options_.folds);
      return cross_validate(tested, options_, work);
    }
    require_scorable(tested, options_.tolerance_seconds);
    const Model model =
        train(read_recordings(inputs_, reading_, work), options_.training, work).model;
    return evaluate(model, tested, options_, work);
  }

  Paths inputs_;
  Paths tests_;
  std::optional<std::filesystem::path> model_;
  std::optional<int> folds_;
  bool mistakes_ = false;
  bool json_ = false;
  EvaluateOptions options_;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<EvaluateCommand>(); }

}  // namespace kinarc::cli
