// JSON files with a list of frames, and JSON lines with a frame on each.

#include <algorithm>
#include <utility>

#include "io/formats.h"
#include "io/formats/json_source.h"
#include "io/input_limits.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

class JsonLinesFeed final : public JsonFeed {
 public:
  JsonLinesFeed(Input& input, const ReadOptions& options) : input_(input), options_(options) {}

  std::optional<JsonFrame> next() override {
    const auto line = input_.filled_line();
    if (!line) return std::nullopt;
    return parse_json_frame(parse_json(*line, input_), input_, options_);
  }

 private:
  Input& input_;
  const ReadOptions& options_;
};

bool names_frame_list(std::string_view key) {
  return is_one_of(key_of(key), {"frames", "data", "annotations", "sequence", "instanceinfo"});
}

/// Such as "0" or "frame_12".
bool names_one_frame(std::string_view key) {
  const std::vector<std::string> words = words_of(key);
  return !words.empty() && is_digit(words.back()[0]) &&
         (words.size() == 1 || (words.size() == 2 && words[0] == "frame"));
}

/// A list of frames, bare or under a key; an object of numbered frames; or objects in a row.
class JsonFileFeed final : public JsonFeed {
 public:
  JsonFileFeed(Input& input, const ReadOptions& options)
      : input_(input), walker_(input), options_(options) {
    const bool list = walker_.peek() == '[';
    walker_.enter();
    if (!list) find_frames();
  }

  void describe(Layout& layout) const override {
    double width = 0;
    double height = 0;
    for (const auto& member : facts_.items()) {
      const std::string key = key_of(member.key());
      const Json& value = member.value();
      const double number = value.is_number() ? value.get<double>() : 0;
      if (is_one_of(key, {"fps", "rate", "framerate"}) && number > 0) layout.rate_hz = number;
      if (is_one_of(key, {"width", "imagewidth"})) width = number;
      if (is_one_of(key, {"height", "imageheight"})) height = number;
      if (is_one_of(key, {"jointnames", "keypointnames"}) && value.is_array() &&
          value.size() == layout.joints.size() && std::ranges::all_of(value, &Json::is_string)) {
        std::ranges::transform(value, layout.joints.begin(), [&](const Json& name) {
          return input_.clean_name(name.get<std::string>());
        });
      }
    }
    if (width > height / 100 && width < height * 100) layout.aspect = width / height;
  }

  std::optional<JsonFrame> next() override {
    if (shape_ == Shape::kObjects) {
      if (!facts_.is_null()) return parse_json_frame(std::exchange(facts_, {}), input_, options_);
      if (walker_.peek() == ',') walker_.enter();
      if (walker_.peek() == 0) return std::nullopt;
    } else if (key_.empty() && (ended_ || !walker_.more())) {
      finish();
      return std::nullopt;
    }
    if (shape_ == Shape::kNumbered && key_.empty()) key_ = walker_.key();
    JsonFrame frame = parse_json_frame(walker_.value(), input_, options_);
    if (!frame.number) frame.number = last_number_in(std::exchange(key_, {}));
    key_.clear();
    return frame;
  }

 private:
  enum class Shape : std::uint8_t { kList, kListUnderKey, kNumbered, kObjects };

  void find_frames() {
    facts_ = Json::object();
    shape_ = Shape::kObjects;
    while (walker_.more()) {
      const std::string key = walker_.key();
      if (facts_.empty() && names_one_frame(key)) {
        shape_ = Shape::kNumbered;
        key_ = key;
        return;
      }
      if (names_frame_list(key) && walker_.peek() == '[') {
        shape_ = Shape::kListUnderKey;
        walker_.enter();
        read_later_facts();
        return;
      }
      if (facts_.size() == kMaxColumns) input_.fail("there are more than {} keys", kMaxColumns);
      // COCO's list of images is as long as the recording.
      if (key == "images") walker_.skip();
      if (key != "images") facts_[key] = walker_.value();
    }
  }

  // Writers that sort their keys put the joints' names after the frames.
  void read_later_facts() {
    std::error_code ignored;
    if (!is_regular_file(input_.path(), ignored)) return;
    Input again(input_.path(), options_.encoding);
    JsonWalker walker(again);
    walker.peek();
    for (walker.enter(); walker.more();) {
      const std::string key = walker.key();
      const bool wanted = walker.peek() != '[' || key_of(key).ends_with("names");
      if (wanted && facts_.size() < kMaxColumns) {
        facts_[key] = walker.value();
      } else {
        walker.skip();
      }
    }
  }

  void finish() {
    if (std::exchange(ended_, true) || shape_ == Shape::kListUnderKey || walker_.peek() == 0)
      return;
    input_.fail("more follows the end of the JSON; if each line is a frame, name the file .jsonl");
  }

  Input& input_;
  JsonWalker walker_;
  const ReadOptions& options_;
  Shape shape_ = Shape::kList;
  Json facts_;  ///< The outer object's other members; or, with no frames in it, the first frame.
  std::string key_;  ///< Of a numbered frame, if it has been read already.
  bool ended_ = false;
};

bool is_json(Input& input) {
  const std::string_view head = input.head();
  const std::string extension = extension_of(input.path());
  if (head.starts_with('{') || head.starts_with('[')) {
    return !is_one_of(extension, {".csv", ".tsv"});  // A title may begin so.
  }
  if (!is_one_of(extension, {".json", ".jsonl", ".ndjson"})) return false;
  input.require_text();
  input.fail("begins {}, but JSON begins with a bracket or a brace; remove what stands before it",
             shown(head.substr(0, head.find_first_of("\r\n"))));
}

/// Whether a line is a tracker's greeting, or the tail of a line of JSON that was joined midway.
bool precedes_frames(std::string_view line) {
  if (line.starts_with('{') || (line.starts_with('[') && line.ends_with(']'))) return false;
  if (line.ends_with('}') || line.ends_with("]]")) return true;
  const auto separates = [](char letter) {
    return std::string_view(",;|\t").find(letter) != std::string_view::npos;
  };
  const auto names_x = [](const std::string& word) { return is_one_of(word, {"x", "tx"}); };
  return is_utf8(line) && line.find('\0') == std::string_view::npos &&
         std::ranges::any_of(line, is_letter) && std::ranges::count_if(line, separates) < 3 &&
         std::ranges::none_of(words_of(line), names_x);
}

/// A stream has no extension, so its first real line has to tell JSON from a table.
void skip_to_first_frames(Input& input) {
  while (input.line_number() < kMaxLinesAboveHeader) {
    const std::string_view head = input.head();
    const std::size_t end = head.find_first_of("\r\n");
    if (end == std::string_view::npos || !precedes_frames(trim(head.substr(0, end)))) return;
    input.filled_line();
    if (input.head().empty())
      input.fail("found no frames; send a table with a header, or JSON lines");
  }
}

bool is_json_lines(Input& input) {
  if (input.live()) skip_to_first_frames(input);
  if (!is_json(input)) return false;
  const std::string_view line = trim(input.head().substr(0, input.head().find_first_of("\r\n")));
  return input.live() ||
         (line.size() > 1 && is_one_of(extension_of(input.path()), {".jsonl", ".ndjson"}));
}

template <typename Feed>
std::unique_ptr<Source> open_json(Input& input, const ReadOptions& options) {
  return open_json_feed(input, std::make_unique<Feed>(input, options), options);
}

}  // namespace

extern const Format kJsonLinesFormat = {"JSON lines", ".jsonl .ndjson", is_json_lines,
                                        open_json<JsonLinesFeed>};
extern const Format kJsonFormat = {"JSON", ".json", is_json, open_json<JsonFileFeed>};

}  // namespace kinarc::io
