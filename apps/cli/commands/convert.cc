#include <map>

#include "base/fail.h"
#include "base/parallel.h"
#include "flags/read_flags.h"
#include "frame/command.h"
#include "io/text.h"

namespace kinarc::cli {
namespace {

class ConvertCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"convert", "Write any recording as kinarc's CSV, with its labels",
            R"(kinarc convert dance.bvh dance.csv
               kinarc convert landmarks.json take1.csv --rate 30 --aspect 16:9 --mirrored
               kinarc convert markers/ converted/ --rig markers.rig)"};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("IN", from_, "A recording, or a folder of them").required();
    arguments.positional("OUT", to_, "A .csv file, or a folder").required();
    add_read_flags(arguments, reading_);
  }

  void run(const WorkOptions& work) override {
    const std::vector<std::filesystem::path> files = find_recordings(std::span(&from_, 1));
    const bool to_file = io::extension_of(to_) == ".csv" ||
                         (exists(to_) && !is_directory(to_) && !is_regular_file(to_));
    if (to_file && files.size() == 1) return convert_recording(files[0], to_, reading_);
    if (to_file)
      fail("{}: holds {} recordings; give a folder for them", from_.string(), files.size());
    if (!is_directory(to_) && to_.has_extension()) {
      fail("{}: convert writes CSV; give a name that ends in .csv, or a folder", to_.string());
    }
    const std::vector<std::filesystem::path> targets = targets_of(files);
    ProgressMeter meter(work, "converting", files.size());
    // Bad input must touch no output, so every file is read once before any is written.
    parallel_for(files.size(), [&](std::size_t index) { read_recording(files[index], reading_); });
    for (const std::filesystem::path& target : targets) create_directories(target.parent_path());
    parallel_for(files.size(), [&](std::size_t index) {
      convert_recording(files[index], targets[index], reading_);
      meter.advance();
    });
  }

 private:
  /// The folders below IN are kept, since they tell the subjects apart.
  [[nodiscard]] std::vector<std::filesystem::path> targets_of(
      const std::vector<std::filesystem::path>& files) const {
    std::vector<std::filesystem::path> targets;
    std::map<std::filesystem::path, std::filesystem::path> owners;
    for (const std::filesystem::path& file : files) owners.emplace(weakly_canonical(file), file);
    for (const std::filesystem::path& file : files) {
      const std::filesystem::path labels = labels_path(file);
      std::filesystem::path target =
          to_ / (file == from_ ? labels.filename() : labels.lexically_relative(from_));
      target.replace_extension().replace_extension(".csv");
      const auto [owner, is_free] = owners.emplace(weakly_canonical(target), file);
      if (!is_free) {
        fail(
            "{}: its result, {}, would overwrite {} or that file's result; give another folder, or "
            "rename one",
            file.string(), target.string(), owner->second.string());
      }
      targets.push_back(target);
    }
    return targets;
  }

  std::filesystem::path from_;
  std::filesystem::path to_;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace kinarc::cli
