// Acclaim motion files, as CMU and HDM05 publish them. A point is the far end of a bone.

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "io/formats/asf.h"

namespace kinarc::io {
namespace {

/// The standard joint at the end of a bone, less the bone's `l` or `r`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kBoneEnds = {
    {{"clavicle", "shoulder"},
     {"humerus", "elbow"},
     {"wrist", "wrist"},
     {"hand", "hand"},
     {"hipjoint", "hip"},
     {"femur", "knee"},
     {"tibia", "ankle"},
     {"foot", "foot"}}};

std::string joint_at_end_of(const std::string& bone) {
  if (bone == "root") return "pelvis";
  if (bone == "upperback") return "spine";
  if (bone == "lowerneck") return "neck";
  if (bone == "head") return "head";
  for (const auto& [name, joint] : kBoneEnds) {
    if (bone.substr(1) != name) continue;
    if (bone[0] == 'l' || bone[0] == 'r')
      return (bone[0] == 'l' ? "left_" : "right_") + std::string(joint);
  }
  return bone + "_end";
}

/// The skeleton whose name is the longest start of the motion's, or else the only one.
std::filesystem::path find_skeleton(const Input& input) {
  const std::string motion = lower(path_to_utf8(input.path().filename()));
  const std::filesystem::path folder = input.path().parent_path();
  std::vector<std::filesystem::path> all;
  std::filesystem::path best;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (extension_of(entry.path()) != ".asf") continue;
    all.push_back(entry.path());
    const bool fits = motion.starts_with(lower(path_to_utf8(entry.path().stem())));
    if (fits && entry.path().native().size() > best.native().size()) best = entry.path();
  }
  if (best.empty() && all.size() != 1) {
    input.fail("needs its skeleton: put beside it an .asf file whose name starts this file's name");
  }
  return best.empty() ? all.front() : best;
}

class AmcSource final : public Source {
 public:
  AmcSource(Input& input, Asf skeleton, std::string subject)
      : input_(input), asf_(std::move(skeleton)), placements_(asf_.bones.size()) {
    for (const Asf::Bone& bone : asf_.bones) {
      places_.emplace(bone.name, layout_.joints.size());
      layout_.joints.push_back(joint_at_end_of(bone.name));
      layout_.parents.push_back(bone.parent);
    }
    layout_.time_unit = TimeUnit::kFrames;
    layout_.rate_hz = 120;
    layout_.subject = std::move(subject);
    while (const auto line = input.filled_line()) {
      if (lower(*line) == ":radians") asf_.radians_per_unit = 1;
      if (is_digit(line->front())) {
        number_ = frame_number(*line);
        break;
      }
    }
    first_number_ = number_.value_or(0);
    motions_.resize(asf_.bones.size());
  }

  bool read(RawFrame& frame) override {
    if (!number_) return false;
    frame.number = std::exchange(number_, std::nullopt);
    frame.time = {frame.number.value_or(0) - first_number_};
    std::size_t moved = 0;
    for (auto line = input_.filled_line(); line; line = input_.filled_line()) {
      if (is_digit(line->front())) {
        number_ = frame_number(*line);
        break;
      }
      if (line->front() == '#') continue;
      read_motion(*line);
      ++moved;
    }
    if (moved < std::exchange(moved_, moved) && !number_) {
      input_.fail("the file ends inside a frame; copy it again");
    }
    for (std::size_t place = 0; place < placements_.size(); ++place) {
      const Asf::Bone& bone = asf_.bones[place];
      const Placement above =
          bone.parent < 0 ? Placement{motions_[0].position} : placements_[bone.parent];
      Placement& end = placements_[place];
      end.rotation = above.rotation * bone.axes * motions_[place].rotation * bone.axes.transpose();
      end.position = above.position + end.rotation * bone.direction * bone.length;
      frame.points[place] = end.point(input_);
    }
    return true;
  }

 private:
  [[nodiscard]] double frame_number(std::string_view line) const {
    return static_cast<double>(input_.count(line, "the frame", std::size_t{1} << 40U));
  }

  void read_motion(std::string_view line) {
    const std::string name = lower(take_word(line));
    const auto place = places_.find(name);
    if (place == places_.end()) {
      input_.fail("the skeleton has no bone {}; put the right .asf file beside it", shown(name));
    }
    const std::vector<Asf::Freedom>& freedoms = asf_.bones[place->second].freedoms;
    std::array<double, 6> values{};
    input_.numbers(line, std::span(values).first(freedoms.size()));
    Placement& motion = motions_[place->second] = Placement();
    for (std::size_t index = 0; index < freedoms.size(); ++index) {
      const auto [axis, turns] = freedoms[index];
      const double value = values.at(index);
      if (turns)
        motion.rotation = rotation_about(axis, value * asf_.radians_per_unit) * motion.rotation;
      if (!turns) motion.position[axis] = value;
    }
  }

  Input& input_;
  Asf asf_;
  std::map<std::string, std::size_t> places_;
  std::vector<Placement> motions_;
  std::vector<Placement> placements_;
  std::optional<double> number_;  ///< Of the frame that comes next.
  double first_number_ = 0;
  std::size_t moved_ = 0;
};

std::unique_ptr<Source> open_amc_beside_skeleton(Input& input, const ReadOptions& options) {
  Input skeleton(find_skeleton(input), options.encoding);
  return std::make_unique<AmcSource>(input, read_asf(skeleton), shown_path(skeleton.path().stem()));
}

}  // namespace

std::unique_ptr<Source> open_amc(Input& input, Asf skeleton) {
  return std::make_unique<AmcSource>(input, std::move(skeleton), "");
}

extern const Format kAmcFormat = {"ASF/AMC", ".amc",
                                  [](Input& input) { return extension_of(input.path()) == ".amc"; },
                                  open_amc_beside_skeleton};

}  // namespace kinarc::io
