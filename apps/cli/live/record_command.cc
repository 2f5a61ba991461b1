#include <algorithm>

#include "base/atomic_file.h"
#include "base/fail.h"
#include "body/pose.h"
#include "frame/command.h"
#include "frame/console.h"
#include "frame/table.h"
#include "io/input_limits.h"
#include "io/labels.h"
#include "io/text.h"
#include "live/cue_display.h"
#include "live/recorder.h"
#include "live/source.h"

namespace kinarc::cli {
namespace {

struct RecordOptions {
  std::filesystem::path output;
  SourceOptions source;
  std::optional<double> seconds;
  PromptOptions prompts;
  bool quiet = false;
};

class LiveRecording final : public FrameSink {
 public:
  explicit LiveRecording(const RecordOptions& options)
      : options_(options), recorder_(options.output) {
    if (options.prompts.gestures.empty()) return;
    prompter_.emplace(
        options.prompts,
        Prompter::Listener{std::bind_front(&LiveRecording::announce, this),
                           std::bind_front(&LiveRecording::save_labels, this), say_missed});
  }

  void begin(const Rig& rig) override {
    if (prompter_) body::require_parts(rig, body::kArms);
    recorder_.begin(rig);
    if (prompter_) prompter_->begin(rig);
  }

  void push(const Frame& frame) override {
    if (done()) return;
    const double seconds = recorder_.write(frame);
    first_seconds_ = first_seconds_.value_or(seconds);
    length_ = std::max(length_, seconds - *first_seconds_);
    if (prompter_) prompter_->push({seconds, frame.person, frame.joints});
  }

  void restart(std::string_view /*person*/) override {}

  void tick() override {
    recorder_.flush();
    if (!is_terminal(stderr)) return;
    if (recorder_.frames() == 0) {
      show_status("Waiting for frames");
    } else if (prompter_) {
      show_status(cue_screen(prompter_->cue(), prompter_->seconds_left(), terminal_size()) +
                  fmt::format("{}; {} to go", contents(), prompter_->performances_left()));
    } else {
      show_status(fmt::format("Recording: {}. Ctrl-C stops.", contents()));
    }
  }

  void end() override {
    recorder_.flush();
    if (recorder_.frames() == 0) fail("no frames came, so nothing was recorded");
    if (prompter_) prompter_->end();
    show_status("");
    note(fmt::format("Wrote {}: {}.", options_.output.string(), contents()));
  }

  [[nodiscard]] bool done() const {
    return (prompter_ && prompter_->done()) || (options_.seconds && length_ >= *options_.seconds);
  }

 private:
  [[nodiscard]] std::string contents() const {
    return fmt::format("{:.1f} s, {}, {}, {}", length_, counted(recorder_.frames(), "frame"),
                       counted(recorder_.people(), "person", "people"), counted(labels_, "label"));
  }

  void announce(const Cue& cue) const {
    if (!is_terminal(stdout)) print(cue_json(cue));
    if (is_terminal(stderr) && !options_.quiet) sound_cue(cue);
  }

  void save_labels(const std::vector<Label>& labels) {
    recorder_.flush();  // First, so that no label is ever outside the recording.
    write_labels(labels, labels_path(options_.output));
    labels_ = labels.size();
  }

  static void say_missed(const std::string& gesture, bool again) {
    note(fmt::format("No movement was seen for \"{}\"{}.", gesture,
                     again ? ", so it will come again" : ""));
  }

  const RecordOptions& options_;
  Recorder recorder_;
  std::optional<Prompter> prompter_;
  std::optional<double> first_seconds_;
  double length_ = 0;
  std::size_t labels_ = 0;
};

std::vector<std::string> prompted_names(const std::string& list) {
  std::vector<std::string> names = split_list(list);
  io::Spellings spellings;
  for (const std::string& name : names) {
    if (name.empty() || name.size() > io::kMaxNameBytes || !io::is_utf8(name) ||
        !io::normalised(name)) {
      fail("\"{}\" cannot be a gesture's name", name);
    }
    if (const auto other = spellings.add(name)) {
      fail(R"("{}" is also written "{}"; spell it one way)", name, *other);
    }
  }
  return names;
}

class RecordCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"record", "Save live frames as a recording, and label them by prompting the performer",
            R"(kinarc record session.csv --osc 9400
               kinarc record lesson.csv --osc 9400 --prompt wave,kick --repeat 5)"};
  }

  void declare(Arguments& arguments) override {
    PromptOptions& prompts = options_.prompts;
    arguments.positional("OUT.csv", options_.output, "The new recording").required();
    arguments
        .option("--seconds", "S", options_.seconds, "Stop after this long (default: at Ctrl-C)")
        .within(0.1, 1e9);
    arguments.group("Prompts");
    arguments.custom(
        "--prompt", "NAME,...", "Ask for these gestures in turn, and label them",
        [&prompts](const std::string& text) { prompts.gestures = prompted_names(text); });
    arguments.option("--repeat", "N", prompts.repeats, "Performances of each (default: 5)")
        .within(1, 1000);
    arguments
        .option("--window", "S", prompts.window_seconds, "Seconds for a performance (default: 4)")
        .within(1, 600);
    arguments
        .option("--background", "S", prompts.background_seconds,
                "Seconds of free movement at the end (default: 30)")
        .within(0, 3600);
    arguments.flag("--quiet", options_.quiet, "No bell and no speech");
    add_source_flags(arguments, options_.source);
  }

  void run(const WorkOptions& /*work*/) override {
    if (options_.output.extension() != ".csv")
      throw UsageError("the recording's name must end in .csv");
    for (const std::filesystem::path& path : {options_.output, labels_path(options_.output)}) {
      if (!exists(symlink_status(path))) continue;
      fail("{}: exists already, and is left alone; give another name, or delete it", path.string());
    }
    require_writable(options_.output);
    Troubles troubles(note);
    LiveRecording recording(options_);
    run_source(options_.source, recording, troubles, [&] { return recording.done(); });
  }

 private:
  RecordOptions options_;
};

}  // namespace

std::unique_ptr<Command> record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace kinarc::cli
