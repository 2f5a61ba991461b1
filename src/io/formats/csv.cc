// Tables: kinarc's own CSV, and those that people write themselves. A row holds either a whole
// frame, or one joint of it.

#include <algorithm>
#include <map>
#include <utility>

#include "io/formats.h"
#include "io/formats/columns.h"
#include "io/formats/unnamed.h"
#include "io/table.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

bool is_recording_header(Table::Cells cells) {
  std::array<bool, kChannelCount> seen{};
  for (const std::string_view cell : cells) {
    if (const auto parsed = parse_joint_channel(cell)) seen.at(parsed->channel) = true;
    if (seen[kChannelX] && seen[kChannelY]) return true;
  }
  return false;
}

/// Where joints' names stand above a row of `x,y,z,x,y,z`, a column's name is both together.
std::vector<std::string> column_names(const Table& table) {
  std::vector<std::string> names = table.columns();
  if (std::ranges::count(names, std::optional(kChannelX), channel_named) < 2) return names;
  std::string joint;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& above = table.above()[column];
    if (!above.empty()) joint = above;
    if (names[column] == "coords") names[column] = "frame";  // DeepLabCut's first column.
    if (names[column].empty()) names[column] = above;
    if (channel_named(names[column])) names[column] = joint + '_' + names[column];
  }
  return names;
}

/// What both kinds of table share: everything but the joints.
class Rows {
 public:
  Rows(Input& input, const ReadOptions& options)
      : table_(input, {is_recording_header,
                       "joint columns such as time,left_wrist_x,left_wrist_y,left_wrist_z"}),
        names_(column_names(table_)),
        columns_(find_frame_columns(names_)),
        min_confidence_(options.min_confidence) {
    if (columns_.time) static_cast<void>(table_.find({key_of(names_[*columns_.time])}));
  }

  Table& table() { return table_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  void describe(Layout& layout) const {
    layout.time_unit = columns_.time ? columns_.time_unit : TimeUnit::kFrames;
    if (!layout.time_unit) layout.time_unit = unit_named(key_of(table_.unit(*columns_.time)));
    layout.names_people = columns_.person.has_value();
    layout.has_label_column = columns_.label.has_value();
  }

  /// Everything but the points. `place` is the time if the table has neither times nor numbers.
  void read_fields(RawFrame& frame, double place) const {
    if (columns_.number) frame.number = frame_number(*columns_.number);
    const auto time =
        columns_.time ? read_moment(table_, *columns_.time) : Moment{frame.number.value_or(place)};
    if (!time) table_.fail(*columns_.time, "the time is missing; fill it in, or remove the row");
    frame.time = *time;
    if (columns_.person) frame.person = table_.name(*columns_.person);
    if (frame.person.empty()) frame.person.push_back('0');
    if (columns_.label) frame.label = table_.name(*columns_.label);
  }

  [[nodiscard]] Point point(const std::array<std::size_t, kChannelCount>& columns) const {
    const auto [x, y, z, confidence] = columns;
    if (confidence != kNoColumn && table_.number(confidence) < min_confidence_) return kUntracked;
    return make_point(table_.input(), table_.number(x), table_.number(y),
                      z == kNoColumn ? 0 : table_.number(z));
  }

 private:
  /// Also from an image's name, such as `frame_0012.jpg`.
  [[nodiscard]] std::optional<double> frame_number(std::size_t column) const {
    const std::string_view cell = table_.cell(column);
    if (std::ranges::any_of(cell, is_letter) && !parse_number(cell)) return last_number_in(cell);
    const double number = table_.number(column);
    return std::isnan(number) ? std::nullopt : std::optional(number);
  }

  Table table_;
  std::vector<std::string> names_;
  FrameColumns columns_;
  double min_confidence_;
};

class WideSource final : public Source {
 public:
  WideSource(std::unique_ptr<Rows> rows, JointColumns joints)
      : rows_(std::move(rows)), joints_(std::move(joints)) {
    layout_.joints = joints_.names;
    layout_.dimensions = joints_.dimensions;
    rows_->describe(layout_);
  }

  bool read(RawFrame& frame) override {
    if (!rows_->table().next()) return false;
    if (frames_ == 0) rows_->describe(layout_);  // A row of units may have come.
    rows_->read_fields(frame, frames_++);
    for (std::size_t joint = 0; joint < frame.points.size(); ++joint) {
      frame.points[joint] = rows_->point(joints_.columns[joint]);
    }
    return true;
  }

 private:
  std::unique_ptr<Rows> rows_;
  JointColumns joints_;
  double frames_ = 0;
};

/// `frame,landmark,x,y,z`. The first frame lists the joints.
class LongSource final : public Source {
 public:
  explicit LongSource(std::unique_ptr<Rows> rows) : rows_(std::move(rows)), table_(rows_->table()) {
    for (std::size_t column = 0; column < rows_->names().size(); ++column) {
      if (const auto channel = channel_named(rows_->names()[column]))
        columns_.at(*channel) = column;
    }
    const auto joint =
        table_.find({"joint", "jointname", "landmarkname", "landmark", "keypoint", "bodypart",
                     "name", "landmarkid", "landmarkindex", "jointid", "id"});
    if (!joint || columns_[kChannelX] == kNoColumn || columns_[kChannelY] == kNoColumn) {
      table_.input().fail(
          "the columns name no joints; name them as left_wrist_x,left_wrist_y, or "
          "add a column \"joint\"");
    }
    joint_column_ = *joint;
    layout_.dimensions = columns_[kChannelZ] == kNoColumn ? 2 : 3;
    row_waits_ = table_.next();
    rows_->describe(layout_);
    gather(first_.emplace());
  }

  bool read(RawFrame& frame) override {
    if (!first_) return gather(frame);
    frame = *std::exchange(first_, std::nullopt);
    return true;
  }

 private:
  // A frame ends where the time or the person changes, or where a joint comes again.
  bool gather(RawFrame& frame) {
    if (!std::exchange(row_waits_, false) && !table_.next()) return false;
    rows_->read_fields(frame, frames_);
    frame.line = table_.input().line_number();
    std::ranges::fill(frame.points, kUntracked);
    std::vector<bool> seen(kMaxJoints + 1);
    do {
      rows_->read_fields(row_, frames_);
      row_waits_ =
          row_.person != frame.person ||
          (frame.number ? row_.number != frame.number : row_.time.value != frame.time.value);
      const std::size_t joint = row_waits_ ? 0 : place_of_joint(frame);
      row_waits_ = row_waits_ || seen[joint];
      if (row_waits_) break;
      seen[joint] = true;
      frame.points[joint] = rows_->point(columns_);
    } while (table_.next());
    ++frames_;
    return true;
  }

  std::size_t place_of_joint(RawFrame& frame) {
    const std::string name = table_.name(joint_column_);
    if (const auto known = places_.find(name); known != places_.end()) return known->second;
    if (frames_ > 0 || places_.size() > kMaxJoints) {
      table_.fail(joint_column_, shown(name) +
                                     " is not among the first frame's joints; sort the "
                                     "rows by frame, and list every joint in the first");
    }
    layout_.joints.push_back(name);
    frame.points.push_back(kUntracked);
    return places_[name] = layout_.joints.size() - 1;
  }

  std::unique_ptr<Rows> rows_;
  Table& table_;
  std::array<std::size_t, kChannelCount> columns_ = {kNoColumn, kNoColumn, kNoColumn, kNoColumn};
  std::size_t joint_column_ = 0;
  std::map<std::string, std::size_t> places_;
  std::optional<RawFrame> first_;
  RawFrame row_;
  bool row_waits_ = false;
  double frames_ = 0;
};

std::unique_ptr<Source> open_table(Input& input, const ReadOptions& options) {
  auto rows = std::make_unique<Rows>(input, options);
  JointColumns joints = find_joint_columns(rows->names(), input);
  if (joints.names.empty()) return std::make_unique<LongSource>(std::move(rows));
  return std::make_unique<WideSource>(std::move(rows), std::move(joints));
}

}  // namespace

extern const Format kCsvFormat = {"CSV", ".csv .tsv", [](Input&) { return true; }, open_table};

}  // namespace kinarc::io
