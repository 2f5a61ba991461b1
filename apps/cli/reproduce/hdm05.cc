// The CuDi3D paper's table 2.

#include <map>
#include <set>

#include "base/fail.h"
#include "frame/command.h"
#include "frame/console.h"
#include "io/table.h"
#include "io/text.h"
#include "kinarc/io.h"
#include "reproduce/clip_tables.h"

namespace kinarc::cli {
namespace {

/// The paper merges the data set's 130 classes into 65, such as two steps with four.
std::map<std::string, std::string> class_merges(const std::filesystem::path& path) {
  std::map<std::string, std::string> merges;
  if (!exists(path)) return merges;
  io::Input input(path);
  io::Table table(input, {.is_header = [](io::Table::Cells cells) { return cells.size() == 2; },
                          .expected = "two columns"});
  while (table.next()) merges[table.name(0)] = table.name(1);
  return merges;
}

class Hdm05Command final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"reproduce hdm05", "Run the CuDi3D paper's offline experiment on HDM05",
            "kinarc reproduce hdm05 HDM05_cut_amc/"};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "A folder with the cuts as ASF and AMC files").required();
    arguments.option("--seed", "N", seed_, "The seed of every training");
  }

  void run(const WorkOptions& work) override {
    constexpr std::size_t kAllCuts = 2337;
    constexpr std::size_t kAllClasses = 65;
    const std::vector<ClipSource> clips = read_cuts(work);
    std::set<std::string> classes;
    for (const ClipSource& clip : clips) classes.insert(clip.label);
    print(fmt::format("Table 2: offline recognition on HDM05, {} classes\n", classes.size()));
    if (clips.size() != kAllCuts || classes.size() != kAllClasses) {
      print(
          fmt::format("  The paper has {} cuts in {} classes, so its figure is for another task.\n",
                      kAllCuts, kAllClasses));
    }
    // As in the paper, the folds mix the actors.
    print(offline_table(clips, make_clip_folds(clips, 10), 0.994, seed_, work));
  }

 private:
  /// A cut is named HDM_ACTOR_CLASS_NUMBER_RATE.amc.
  [[nodiscard]] std::vector<ClipSource> read_cuts(const WorkOptions& work) const {
    const auto words_in = [](const std::filesystem::path& path) {
      return split_list(io::path_to_utf8(path.stem()), '_');
    };
    std::vector<std::filesystem::path> files = files_below(folder_);
    std::erase_if(files, [&](const std::filesystem::path& path) {
      const std::vector<std::string> words = words_in(path);
      return io::extension_of(path) != ".amc" || words.size() != 5 || words[0] != "HDM";
    });
    if (files.empty()) {
      fail("{}: holds no cuts, such as HDM_bd_squat1Reps_001_120.amc", io::shown_path(folder_));
    }
    const std::map<std::string, std::string> merges = class_merges(folder_ / "130-to-65.tsv");
    std::vector<ClipSource> clips;
    for (Recording& cut : read_recordings(files, {.rate_hz = 120}, work)) {
      const std::string name = words_in(files[clips.size()])[2];
      const auto clip = std::make_shared<Clip>(Clip{cut.rig, std::move(cut.tracks.at(0))});
      clips.push_back({.name = cut.name,
                       .label = merges.contains(name) ? merges.at(name) : name,
                       .load = [clip] { return *clip; }});
    }
    return clips;
  }

  std::filesystem::path folder_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> reproduce_hdm05_command() { return std::make_unique<Hdm05Command>(); }

}  // namespace kinarc::cli
