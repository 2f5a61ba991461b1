// A table with a row for each frame: kinarc's own CSV, and the tables that people write themselves.

#include <algorithm>

#include "io/formats.h"
#include "io/formats/columns.h"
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

class CsvSource final : public Source {
 public:
  CsvSource(Input& input, const ReadOptions& options)
      : table_(input, {is_recording_header, "joint columns such as left_wrist_x,left_wrist_y"}),
        columns_(find_frame_columns(table_.columns())),
        joints_(find_joint_columns(table_.columns(), input)),
        min_confidence_(options.min_confidence) {
    layout_.joints = joints_.names;
    layout_.dimensions = joints_.dimensions;
    layout_.time_unit = columns_.time ? columns_.time_unit : TimeUnit::kFrames;
    layout_.names_people = columns_.person.has_value();
  }

  bool read(RawFrame& frame) override {
    if (!table_.next()) return false;
    frame.time =
        columns_.time ? read_moment(table_, *columns_.time).value_or(Moment{NAN}) : Moment{rows_++};
    if (std::isnan(frame.time.value)) table_.fail(*columns_.time, "the time is missing");
    if (columns_.person) frame.person = table_.name(*columns_.person);
    for (std::size_t joint = 0; joint < frame.points.size(); ++joint) {
      const auto [x, y, z, confidence] = joints_.columns[joint];
      frame.points[joint] = confidence != kNoColumn && table_.number(confidence) < min_confidence_
                                ? kUntracked
                                : make_point(table_.input(), table_.number(x), table_.number(y),
                                             z == kNoColumn ? 0 : table_.number(z));
    }
    return true;
  }

 private:
  Table table_;
  FrameColumns columns_;
  JointColumns joints_;
  double min_confidence_;
  double rows_ = 0;
};

}  // namespace

extern const Format kCsvFormat = {"CSV", ".csv .tsv", [](Input&) { return true; },
                                  open_as<CsvSource>};

}  // namespace kinarc::io
