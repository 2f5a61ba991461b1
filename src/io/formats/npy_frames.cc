// A NumPy array of frames × joints × values.

#include <fmt/format.h>

#include "io/formats.h"
#include "io/formats/unnamed.h"
#include "io/npy.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

class NpySource final : public Source {
 public:
  NpySource(Input& input, const ReadOptions& options)
      : input_(input), header_(read_npy_header(input)), min_confidence_(options.min_confidence) {
    const std::vector<std::size_t>& shape = header_.shape;
    if (shape.size() == 2) width_ = values_per_joint(shape[1], options);
    if (shape.size() == 3 || shape.size() == 4) width_ = shape.back();
    if (width_ < 2 || width_ > 4) fail_shape();
    const std::size_t joints = shape.size() == 2 ? shape[1] / width_ : shape[shape.size() - 2];
    people_ = shape.size() == 4 ? shape[1] : 1;
    if (joints > kMaxJoints || people_ > kMaxPeopleInFrame) fail_shape();
    describe_unnamed(layout_, joints, width_);
    layout_.time_unit = TimeUnit::kFrames;
    layout_.names_people = people_ > 1;
    bytes_.resize(joints * width_ * header_.item_bytes);
  }

  bool read(RawFrame& frame) override {
    const std::size_t number = rows_ / people_;
    if (number == header_.shape[0]) return false;
    read_body();
    frame.time = {static_cast<double>(number)};
    frame.person = std::to_string(rows_++ % people_);
    const char* at = bytes_.data();
    for (Point& point : frame.points) {
      JointValues values = kNoJointValues;
      for (std::size_t value = 0; value < width_; ++value, at += header_.item_bytes) {
        values.at(value) = header_.value(at);
      }
      point = confident_point(input_, values, min_confidence_);
    }
    return true;
  }

 private:
  void read_bytes(std::span<char> bytes) {
    if (!input_.read(bytes)) input_.fail("is cut short; save it again");
  }

  // In Fortran's order the frame varies fastest, so the whole array has to be in memory.
  void read_body() {
    if (!header_.fortran_order) return read_bytes(bytes_);
    const std::size_t frames = header_.shape[0];
    while (whole_.size() < frames * people_ * bytes_.size()) {
      whole_.resize(whole_.size() + bytes_.size());
      read_bytes(std::span(whole_).last(bytes_.size()));
    }
    const std::size_t item = header_.item_bytes;
    const std::size_t joints = layout_.joints.size();
    for (std::size_t value = 0; value < joints * width_; ++value) {
      const std::size_t column =
          header_.shape.size() == 2 ? value : value / width_ + value % width_ * joints;
      const std::size_t place = rows_ / people_ + frames * (rows_ % people_ + people_ * column);
      std::copy_n(&whole_[place * item], item, &bytes_[value * item]);
    }
  }

  [[noreturn]] void fail_shape() const {
    input_.fail(
        "its shape is {}; a recording is frames x joints x values or frames x people x "
        "joints x values, with 2 to 4 values, up to {} joints and up to {} people",
        fmt::join(header_.shape, " x "), kMaxJoints, kMaxPeopleInFrame);
  }

  Input& input_;
  NpyHeader header_;
  double min_confidence_;
  std::size_t width_ = 0;
  std::size_t people_ = 1;
  std::size_t rows_ = 0;
  std::vector<char> bytes_;
  std::vector<char> whole_;
};

}  // namespace

extern const Format kNpyFormat = {"NumPy", ".npy", is_npy, open_as<NpySource>};

}  // namespace kinarc::io
