#include "io/formats/columns.h"

#include <algorithm>
#include <map>

#include "io/input_limits.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

constexpr std::string_view kPunctuation = " _.:-/";

std::string_view trim_punctuation(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kPunctuation), text.size()));
  return text.substr(0, text.find_last_not_of(kPunctuation) + 1);
}

/// Removes `word` from the end of a name, if that is its last word of several.
bool drop_last_word(std::string_view& name, std::initializer_list<std::string_view> choices) {
  const std::vector<std::string> words = words_of(name);
  if (words.size() < 2 || !is_one_of(words.back(), choices)) return false;
  name = name.substr(0, lower(name).rfind(words.back()));
  name = name.substr(0, name.find_last_not_of(" _.:-/([") + 1);
  return true;
}

/// Angles and speeds have an x too.
bool is_not_a_position(std::string_view joint) {
  return drop_last_word(
      joint, {"rot", "rotation", "orientation", "quat", "quaternion", "q", "euler", "angle", "vel",
              "velocity", "acc", "acceleration", "scale"});
}

/// The column for the first of the keys that has one.
std::optional<std::size_t> first_column(std::span<const std::string> present,
                                        std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(present, key);
    if (found != present.end()) return found - present.begin();
  }
  return std::nullopt;
}

void require_coordinates(JointColumns& joints, const Input& input) {
  const auto has_z = [](const auto& columns) { return columns[kChannelZ] != kNoColumn; };
  joints.dimensions = std::ranges::any_of(joints.columns, has_z) ? 3 : 2;
  for (std::size_t joint = 0; joint < joints.names.size(); ++joint) {
    for (int axis = 0; axis < joints.dimensions; ++axis) {
      if (joints.columns[joint][axis] != kNoColumn) continue;
      input.fail("the joint {} has no {} column; add it, or remove the joint's other columns",
                 shown(joints.names[joint]), std::string_view("xyz")[axis]);
    }
  }
}

}  // namespace

std::optional<Channel> channel_named(std::string_view name) {
  const std::string key = lower(name);
  if (key == "x" || key == "tx") return kChannelX;
  if (key == "y" || key == "ty") return kChannelY;
  if (key == "z" || key == "tz") return kChannelZ;
  if (is_one_of(key, {"confidence", "conf", "c", "visibility", "vis", "v", "score", "likelihood",
                      "prob", "probability"})) {
    return kChannelConfidence;
  }
  return std::nullopt;
}

std::optional<JointChannel> parse_joint_channel(std::string_view name) {
  if (name.size() > kMaxNameBytes) return std::nullopt;
  if (name.starts_with("'")) name.remove_prefix(1);
  drop_last_word(name, {"m", "cm", "mm", "px"});
  const std::vector<std::string> words = words_of(name);
  if (words.empty()) return std::nullopt;
  std::optional<Channel> channel = channel_named(words.back());
  if (channel && words.size() == 1) return JointChannel{"", *channel};
  if (channel) {
    drop_last_word(name, {words.back()});
  } else if (channel = channel_named(words.front()); channel) {
    name = trim_punctuation(name.substr(lower(name).find(words.front()) + words.front().size()));
  } else {
    return std::nullopt;
  }
  drop_last_word(name, {"pos", "position"});
  if (is_not_a_position(name)) return std::nullopt;
  return JointChannel{std::string(name), *channel};
}

JointColumns find_joint_columns(std::span<const std::string> names, const Input& input) {
  JointColumns all;
  std::map<std::string, std::size_t> places;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto parsed = parse_joint_channel(names[column]);
    if (!parsed || parsed->joint.empty()) continue;
    const auto [place, added] = places.try_emplace(lower(parsed->joint), places.size());
    if (added) {
      all.names.push_back(parsed->joint);
      all.columns.push_back({kNoColumn, kNoColumn, kNoColumn, kNoColumn});
    }
    std::size_t& slot = all.columns[place->second][parsed->channel];
    if (slot != kNoColumn && parsed->channel != kChannelConfidence) {
      input.fail("{} repeats the column {}; remove one", shown(names[column]), shown(names[slot]));
    }
    slot = std::min(slot, column);
  }
  JointColumns joints;
  for (std::size_t joint = 0; joint < all.names.size(); ++joint) {
    // One column alone, such as `z_score`, is no joint.
    const auto coordinates = std::span(all.columns[joint]).first(3);
    if (std::ranges::count(coordinates, kNoColumn) > 1) continue;
    joints.names.push_back(input.clean_name(all.names[joint]));
    joints.columns.push_back(all.columns[joint]);
  }
  require_coordinates(joints, input);
  return joints;
}

FrameColumns find_frame_columns(std::span<const std::string> names) {
  std::vector<std::string> keys;
  std::vector<std::string> measures;
  for (const std::string& name : names) {
    keys.push_back(key_of(name));
    const Heading heading = parse_heading(name);
    const bool bare_unit = heading.key.empty() && heading.unit && heading.unit != TimeUnit::kFrames;
    measures.push_back(bare_unit && name.size() > 1 ? "unit" : heading.key);
  }
  FrameColumns columns;
  columns.time = first_column(measures, {"time", "timestamp", "t", "ts", "elapsed", "elapsedtime",
                                         "relativetime", "frametime", "datetime", "unit"});
  if (columns.time) columns.time_unit = parse_heading(names[*columns.time]).unit;
  columns.number = first_column(keys, {"frame", "frameid", "frameindex", "frameidx", "framenumber",
                                       "framenum", "frameno", "framecount", "frames", "imageid"});
  columns.person = first_column(keys, {"person", "personid", "bodyid", "trackid", "trackingid",
                                       "userid", "skeletonid", "playerid", "body", "player"});
  columns.label = first_column(keys, {"label", "gesture", "class", "action", "activity"});
  return columns;
}

}  // namespace kinarc::io
