#include <array>
#include <cmath>
#include <utility>

#include "base/fail.h"
#include "io/clips/raw_depth.h"
#include "io/text.h"
#include "kinarc/clip_io.h"

namespace kinarc {
namespace io {
namespace {

/// Puts the file's name before errors that show only as it is read.
class NamedDepth final : public DepthReader {
 public:
  NamedDepth(std::string name, std::unique_ptr<DepthReader> reader)
      : name_(std::move(name)), reader_(std::move(reader)) {}

  [[nodiscard]] Shape shape() const override { return reader_->shape(); }

  void read(std::size_t frame, std::span<std::uint16_t> millimetres) override {
    const auto [frames, rows, columns] = shape();
    if (frame < next_ || frame >= frames || millimetres.size() != rows * columns) {
      fail("{}: frame {} was asked for out of turn, or with a wrong size", name_, frame);
    }
    next_ = frame + 1;
    naming(name_, [&] { reader_->read(frame, millimetres); });
  }

 private:
  std::string name_;
  std::unique_ptr<DepthReader> reader_;
  std::size_t next_ = 0;
};

/// Three 32-bit numbers, for frames, columns and rows; then 32-bit pixels.
RawDepth open_msr_depth(const std::filesystem::path& path) {
  auto file = std::make_unique<FileBytes>(path);
  const auto [frames, columns, rows] = file->take<std::array<std::uint32_t, 3>>();
  const DepthReader::Shape shape{frames, rows, columns};
  require_array_fills(*file, shape, sizeof(std::uint32_t));
  return {std::move(file), shape, {'u', sizeof(std::uint32_t)}};
}

std::unique_ptr<DepthReader> open_other_depth(const std::filesystem::path& path, double unit_mm) {
  if (std::error_code ignored; is_directory(path, ignored)) return open_png_depth(path, unit_mm);
  const std::string extension = extension_of(path);
  if (extension == ".mat") return read_raw_depth(open_mat_depth(path), unit_mm);
  if (extension == ".bin") return read_raw_depth(open_msr_depth(path), unit_mm);
  fail("depth video must be a .npy, a .mat, MSR's .bin or a folder of PNG images");
}

}  // namespace
}  // namespace io

std::unique_ptr<DepthReader> open_depth(const std::filesystem::path& path, double unit_mm) {
  if (!std::isnormal(unit_mm) || unit_mm < 0) {
    fail("the depth unit is {} mm; it must be more than 0", unit_mm);
  }
  const std::string name = io::shown_path(path);
  // The reader of NumPy's header names the file itself.
  std::optional<io::RawDepth> array;
  if (io::extension_of(path) == ".npy") array = io::open_npy_depth(path);
  const auto open = [&] {
    return array ? io::read_raw_depth(*std::move(array), unit_mm)
                 : io::open_other_depth(path, unit_mm);
  };
  return std::make_unique<io::NamedDepth>(name, naming(name, open));
}

}  // namespace kinarc
