#include "io/formats/asf.h"

#include <algorithm>

namespace kinarc::io {
namespace {

class AsfParser {
 public:
  explicit AsfParser(Input& input) : input_(input) {}

  Asf parse() {
    std::string section;
    while (auto line = input_.filled_line()) {
      const std::string_view first = take_word(*line);
      const std::string key = lower(first);
      if (key.starts_with(':')) section = key;
      if (key.starts_with(':') || key.starts_with('#')) continue;
      if (section == ":units" && key == "angle" && lower(trim(*line)).starts_with("rad")) {
        asf_.radians_per_unit = 1;
      }
      if (section == ":root" && key == "order") read_freedoms(*line, asf_.bones[0]);
      if (section == ":bonedata") read_bone_line(key, *line);
      if (section == ":hierarchy" && key != "begin" && key != "end") attach(key, *line);
    }
    if (asf_.bones.size() == 1) input_.fail("found no bones; check that this is an ASF file");
    return std::move(asf_);
  }

 private:
  void read_freedoms(std::string_view words, Asf::Bone& bone) const {
    bone.freedoms.clear();
    for (std::string word = lower(take_word(words)); !word.empty();
         word = lower(take_word(words))) {
      const auto axis = axis_of(word.back());
      if (!axis || word.size() != 2 || bone.freedoms.size() == 6) {
        input_.fail("the freedom {} is not supported; export tx to rz only", shown(word));
      }
      bone.freedoms.push_back({*axis, word[0] == 'r'});
    }
  }

  void read_bone_line(const std::string& key, std::string_view rest) {
    if (key == "begin" && loose_.size() + asf_.bones.size() >= kMaxJoints) {
      input_.fail("there are more than the limit of {} bones; export fewer", kMaxJoints);
    }
    if (key == "begin") loose_.emplace_back();
    if (loose_.empty()) return;
    Asf::Bone& bone = loose_.back();
    if (key == "name") bone.name = lower(input_.clean_name(rest));
    if (key == "direction") bone.direction = take_vector(rest, input_);
    if (key == "length") bone.length = input_.number(take_word(rest));
    if (key == "dof") read_freedoms(rest, bone);
    if (key != "axis") return;
    const Eigen::Vector3d angles = take_vector(rest, input_) * asf_.radians_per_unit;
    for (const char letter : take_word(rest)) {
      if (const auto axis = axis_of(letter))
        bone.axes = rotation_about(*axis, angles[*axis]) * bone.axes;
    }
  }

  void attach(const std::string& parent_name, std::string_view children) {
    const auto parent =
        std::ranges::find(asf_.bones, parent_name, &Asf::Bone::name) - asf_.bones.begin();
    for (auto name = take_word(children); !name.empty(); name = take_word(children)) {
      const auto child = std::ranges::find(loose_, lower(name), &Asf::Bone::name);
      if (parent == std::ssize(asf_.bones) || child == loose_.end()) {
        input_.fail(
            "{} cannot hang from {}: a bone is unknown, repeated or out of order; export "
            "the skeleton again",
            shown(name), shown(parent_name));
      }
      child->parent = static_cast<int>(parent);
      asf_.bones.push_back(std::move(*child));
      loose_.erase(child);
    }
  }

  Input& input_;
  Asf asf_{{{"root"}}};
  std::vector<Asf::Bone> loose_;  ///< Defined, but not yet in the hierarchy.
};

}  // namespace

Asf read_asf(Input& input) { return AsfParser(input).parse(); }

}  // namespace kinarc::io
