#include "io/formats/json_frame.h"

#include <algorithm>

#include "io/formats/columns.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

/// An object's members by place, with their keys as key_of makes them.
struct JsonMembers {
  explicit JsonMembers(const Json& object) {
    for (const auto& member : object.items()) {
      names.push_back(member.key());
      keys.push_back(key_of(member.key()));
      values.push_back(&member.value());
    }
  }

  /// The first of the keys whose value is an array or an object that is not empty.
  [[nodiscard]] std::optional<std::size_t> filled(
      std::initializer_list<std::string_view> wanted) const {
    for (const std::string_view key : wanted) {
      const std::size_t place = std::ranges::find(keys, key) - keys.begin();
      if (place < keys.size() && values[place]->is_structured() && !values[place]->empty())
        return place;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has(std::string_view key) const { return std::ranges::count(keys, key) > 0; }

  std::vector<std::string> names;
  std::vector<std::string> keys;
  std::vector<const Json*> values;
};

bool is_point(const Json& json) {
  if (json.is_object())
    return json.contains("x") || json.contains("X") || json.contains("position");
  return json.is_array() && json.size() >= 2 && json.size() <= 4 &&
         std::ranges::all_of(json, [](const Json& v) {
           return v.is_number() || v.is_null() ||
                  (v.is_string() && parse_number(v.get<std::string>()));
         });
}

/// Whether an array's elements are whole bodies, not joints.
bool holds_bodies(const Json& json) {
  return json.is_array() && !json.empty() && json.front().is_structured() &&
         !json.front().empty() && !is_point(json.front());
}

class JsonFrameParser {
 public:
  JsonFrameParser(const Input& input, const ReadOptions& options)
      : input_(input), options_(options) {}

  JsonFrame parse(const Json& json) {
    if (json.is_object()) {
      read_object(JsonMembers(json), true);
    } else if (json.is_array()) {
      read_joints(json, std::nullopt, 0);
    } else if (!json.is_null()) {
      input_.fail("a frame should be an object or a list of joints; see docs/formats.md");
    }
    return std::move(frame_);
  }

 private:
  [[nodiscard]] double number(const Json& json) const {
    if (json.is_string()) return input_.number(trim(json.get_ref<const std::string&>()));
    if (!json.is_number() && !json.is_null()) {
      input_.fail("a {} stands where a number should; correct it", json.type_name());
    }
    return json.is_null() ? NAN : json.get<double>();
  }

  [[nodiscard]] std::string text(const Json& json) const {
    if (json.is_array() && json.size() == 1) return text(json.front());
    if (json.is_null()) return {};
    return input_.clean_name(json.is_string() ? json.get<std::string>() : json.dump());
  }

  void read_frame_fields(const JsonMembers& members, const FrameColumns& fields) {
    if (fields.time && !members.values[*fields.time]->is_null()) {
      const Json& time = *members.values[*fields.time];
      const auto clock = time.is_string() ? parse_clock(time.get<std::string>()) : std::nullopt;
      frame_.time = clock ? Moment{*clock, true} : Moment{number(time)};
      frame_.time_unit = fields.time_unit;
    }
    if (fields.number) {
      const Json& given = *members.values[*fields.number];
      if (given.is_number()) frame_.number = given.get<double>();
      if (given.is_string()) frame_.number = last_number_in(given.get<std::string>());
    }
    if (fields.label) frame_.label = text(*members.values[*fields.label]);
    if (members.has("imageid")) frame_.tracker = "coco";
    frame_.crowd = members.has("imageid") || members.has("people") || members.has("bodies");
  }

  void read_object(const JsonMembers& members, bool is_frame) {
    FrameColumns fields = find_frame_columns(members.names);
    if (is_frame) read_frame_fields(members, fields);
    const auto people = members.filled({"people", "bodies", "persons", "poses", "instances"});
    if (is_frame && people) return read_joints(*members.values[*people], std::nullopt, 0);
    if (!fields.person && !is_frame && members.has("id")) {
      fields.person = std::ranges::find(members.keys, "id") - members.keys.begin();
    }
    std::optional<std::string> person;
    if (fields.person && !members.values[*fields.person]->is_object()) {
      person = text(*members.values[*fields.person]);
    }
    if (person && (person->empty() || *person == "-1"))
      person.reset();  // -1 is OpenPose's "unknown".
    const auto joints =
        members.filled({"poseworldlandmarks", "worldlandmarks", "posekeypoints3d",
                        "posekeypoints2d", "jointpositions", "joints", "keypoints", "poselandmarks",
                        "landmarks", "landmark", "pose", "skeleton"});
    if (!joints) return read_named_joints(members, person);
    const std::string& key = members.keys[*joints];
    if (key.starts_with("posekeypoints")) frame_.tracker = "openpose";
    if (key == "jointpositions") frame_.tracker = "azure";
    read_joints(*members.values[*joints], person,
                key == "posekeypoints3d"   ? 4
                : key == "posekeypoints2d" ? 3
                                           : 0);
  }

  void read_joints(const Json& json, const std::optional<std::string>& person, std::size_t width) {
    if (json.is_object()) return read_named_joints(JsonMembers(json), person);
    if (json.empty()) return;
    if (holds_bodies(json)) return read_bodies(json, person);
    JsonBody body{person};
    if (std::ranges::any_of(json, &Json::is_number)) {
      read_flat_joints(json, width > 0 ? width : values_per_joint(json.size(), options_), body);
    } else {
      for (const Json& joint : json) add_joint(joint, body);
    }
    add_body(std::move(body));
  }

  void read_bodies(const Json& bodies, const std::optional<std::string>& person) {
    frame_.crowd = true;
    for (const Json& body : bodies) {
      if (body.is_object()) read_object(JsonMembers(body), false);
      if (body.is_array()) read_joints(body, bodies.size() == 1 ? person : std::nullopt, 0);
    }
  }

  void read_flat_joints(const Json& json, std::size_t width, JsonBody& body) const {
    if (width == 0 || json.size() % width != 0) {
      input_.fail("{} numbers do not make whole joints; save each joint as a list", json.size());
    }
    const bool confidence_third =
        width == 3 && (frame_.tracker == "openpose" || frame_.tracker == "coco");
    for (std::size_t at = 0; at < json.size(); ++at) {
      if (at % width == 0) body.joints.push_back(kNoJointValues);
      body.joints.back().at(confidence_third && at % width == 2 ? 3 : at % width) =
          number(json[at]);
    }
    body.has_z = width > 2 && !confidence_third;
    body.z_unnamed = body.has_z && width == 3;
  }

  void add_joint(const Json& json, JsonBody& body) const {
    body.joints.push_back(kNoJointValues);
    read_values(json, body);
    if (!json.is_object()) return;
    for (const char* key : {"name", "part", "joint"}) {
      if (json.contains(key) && body.names.size() < body.joints.size())
        body.names.push_back(text(json[key]));
    }
  }

  void read_values(const Json& json, JsonBody& body) const {
    if (json.is_null() || json.empty()) return;
    if (!is_point(json))
      input_.fail(R"(a joint should be [x, y, z] or have "x" and "y"; correct it)");
    JointValues& values = body.joints.back();
    if (json.is_array()) {
      for (std::size_t at = 0; at < json.size(); ++at) values.at(at) = number(json[at]);
      body.has_z = body.has_z || json.size() > 2;
      body.z_unnamed = json.size() == 3;
      return;
    }
    for (const auto& member : json.items()) {
      if (member.key() == "position") read_values(member.value(), body);
      const std::optional<Channel> channel = channel_named(member.key());
      if (channel) values.at(*channel) = number(member.value());
      body.has_z = body.has_z || channel == kChannelZ;
    }
  }

  /// Members such as `"left_wrist": [1, 2, 3]`, or such as `"left_wrist_x": 1`.
  void read_named_joints(const JsonMembers& members, const std::optional<std::string>& person) {
    JsonBody body{person};
    const JointColumns flat = find_joint_columns(members.names, input_);
    body.names = flat.names;
    body.has_z = flat.dimensions == 3;
    for (const auto& columns : flat.columns) {
      JointValues& values = body.joints.emplace_back(kNoJointValues);
      for (std::size_t channel = 0; channel < values.size(); ++channel) {
        if (columns.at(channel) != kNoColumn)
          values.at(channel) = number(*members.values[columns.at(channel)]);
      }
    }
    for (std::size_t place = 0; place < members.names.size() && flat.names.empty(); ++place) {
      const Json& value = *members.values[place];
      const bool other = is_one_of(members.keys[place], {"bbox", "box", "size", "resolution"});
      if (other || !is_point(value)) continue;
      body.names.push_back(input_.clean_name(members.names[place]));
      add_joint(value, body);
    }
    if (!body.joints.empty()) add_body(std::move(body));
  }

  void add_body(JsonBody body) {
    if (body.joints.size() > kMaxJoints || frame_.bodies.size() == kMaxPeopleInFrame) {
      input_.fail("the frame is past the limit of {} joints or {} people; export fewer", kMaxJoints,
                  kMaxPeopleInFrame);
    }
    if (body.names.size() != body.joints.size()) body.names.clear();
    frame_.bodies.push_back(std::move(body));
  }

  const Input& input_;
  const ReadOptions& options_;
  JsonFrame frame_;
};

}  // namespace

JsonFrame parse_json_frame(const Json& json, const Input& input, const ReadOptions& options) {
  return JsonFrameParser(input, options).parse(json);
}

}  // namespace kinarc::io
