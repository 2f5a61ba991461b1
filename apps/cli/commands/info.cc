#include <algorithm>

#include "events/ordered_output.h"
#include "flags/read_flags.h"
#include "frame/command.h"
#include "frame/console.h"
#include "frame/json.h"
#include "frame/table.h"
#include "kinarc/clips.h"
#include "model/model_file.h"

namespace kinarc::cli {
namespace {

class InfoCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"info", "Say what kinarc understands of recordings or models",
            R"(kinarc info dance.bvh
               kinarc info sessions/ --json
               kinarc info gestures.kinarc)"};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("FILE", inputs_, "Recordings, folders of them, or models")
        .many()
        .required();
    arguments.flag("--json", json_, "Print one JSON object a file");
    add_read_flags(arguments, reading_);
  }

  void run(const WorkOptions& /*work*/) override {
    const std::vector<std::filesystem::path> files = find_recordings(inputs_);
    const auto job = [&](std::size_t index, const TextSink& write) {
      write(text_of(files[index].string(), facts_of(files[index])));
    };
    run_in_order(files.size(), job, print);
  }

 private:
  [[nodiscard]] std::vector<Fact> facts_of(const std::filesystem::path& path) const {
    const bool model =
        path.extension() == ".kinarc" || (is_regular_file(path) && is_model_file(path));
    if (!model) return describe_recording(path, reading_);
    const bool for_clips = read_model_file(path).text("kind") == "clips";
    return for_clips ? ClipModel::load(path).describe() : Model::load(path).describe();
  }

  [[nodiscard]] std::string text_of(const std::string& file, std::vector<Fact> facts) const {
    JsonObject object;
    object.add("file", file);
    Table table(2);
    for (Fact& fact : facts) {
      table.add({fact.name, fact.value});
      std::ranges::replace(fact.name, ' ', '_');
      object.add(fact.name, fact.value);
    }
    return json_ ? object.line() : printable(file) + '\n' + table.text("  ");
  }

  std::vector<std::filesystem::path> inputs_;
  bool json_ = false;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace kinarc::cli
