#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"
#include "events/event_text.h"
#include "events/ordered_output.h"
#include "events/roster.h"
#include "flags/detector_flags.h"
#include "flags/read_flags.h"
#include "frame/command.h"
#include "frame/console.h"

namespace kinarc::cli {
namespace {

std::vector<std::size_t> places_of_required_joints(const Model& model, const Rig& rig) {
  std::vector<std::size_t> places;
  for (const std::string& name : model.required_joints()) {
    const auto found = std::ranges::find(rig.joints, name);
    if (found != rig.joints.end()) places.push_back(found - rig.joints.begin());
  }
  return places;
}

class DetectCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"detect", "Find a model's gestures in recordings",
            R"(kinarc detect gestures.kinarc session.csv
               kinarc detect gestures.kinarc sessions/ --segments --json
               kinarc detect gestures.kinarc session.csv --sensitivity kick=0.7)"};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("MODEL", model_, "A model from kinarc train").required();
    arguments.positional("RECORDING", inputs_, "Recordings, or folders of them").many().required();
    arguments.flag("--json", json_, "Print one JSON object a line");
    add_event_flags(arguments, detecting_, segments_);
    add_read_flags(arguments, reading_);
  }

  void run(const WorkOptions& work) override {
    const Model model = Model::load(model_);
    const std::vector<std::filesystem::path> files = find_recordings(inputs_);
    ProgressMeter meter(work, "detecting", files.size());
    const auto job = [&](std::size_t index, const TextSink& write) {
      if (!json_ && files.size() > 1) write(printable(files[index].string()) + '\n');
      detect_in(model, files[index], write);
      meter.advance();
    };
    run_in_order(files.size(), job, print);
  }

 private:
  void detect_in(const Model& model, const std::filesystem::path& path,
                 const TextSink& write) const {
    const std::string file = path.string();
    const EventSink sink = [&](std::string_view person, const Event& event) {
      if (event.type == Event::Type::kEnd && !segments_) return;
      write(json_ ? event_json(event, person, file) : event_words(event, person) + '\n');
    };
    const std::unique_ptr<FrameReader> reader = open_recording(path, reading_);
    Roster roster = naming(file, [&] { return Roster(model, reader->rig(), detecting_, sink); });
    std::vector<std::size_t> unseen = places_of_required_joints(model, reader->rig());
    bool anyone = false;
    while (const std::optional<Frame> frame = reader->next()) {
      std::erase_if(unseen, [&](std::size_t joint) { return frame->joints[joint].tracked(); });
      anyone = anyone || std::ranges::any_of(frame->joints, &Point::tracked);
      if (roster.push(*frame)) continue;
      fail("{}: more than {} people are present at {} s", file, Crowd::kMaxPeople, frame->seconds);
    }
    roster.finish_all();
    if (!anyone || unseen.empty()) return;
    std::string names;
    for (const std::size_t joint : unseen) names += ' ' + reader->rig().joints[joint];
    note(fmt::format(
        "{}: gestures may be missed, as the model needs joints that are never tracked:{}",
        printable(file), names));
  }

  std::filesystem::path model_;
  std::vector<std::filesystem::path> inputs_;
  bool json_ = false;
  bool segments_ = false;
  DetectorOptions detecting_;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> detect_command() { return std::make_unique<DetectCommand>(); }

}  // namespace kinarc::cli
