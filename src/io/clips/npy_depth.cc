#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "base/fail.h"
#include "io/clips/raw_depth.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

/// The frames of an array in Fortran's order, where each pixel's values through time lie together.
/// It reads the file once for each batch of frames that fits its buffer.
class InterleavedFrames final : public ByteStream {
 public:
  InterleavedFrames(std::filesystem::path path, std::uint64_t offset, DepthReader::Shape shape,
                    std::size_t value_bytes)
      : path_(std::move(path)), offset_(offset), shape_(shape), value_bytes_(value_bytes) {}

  void read(std::span<char> bytes) override {
    if (position_ >= batch_start_ + batch_.size()) load_batch();
    std::copy_n(&batch_[position_ - batch_start_], bytes.size(), bytes.begin());
    position_ += bytes.size();
  }
  void skip(std::uint64_t count) override { position_ += count; }

 private:
  void load_batch() {
    constexpr std::size_t kBatchBytes = std::size_t{32} << 20U;
    const std::size_t frame_bytes = shape_.rows * shape_.columns * value_bytes_;
    const std::size_t first = position_ / frame_bytes;
    const std::size_t frames = std::min(shape_.frames - first, 1 + kBatchBytes / frame_bytes);
    batch_start_ = position_;
    batch_.resize(frames * frame_bytes);
    FileBytes file(path_);
    file.skip(offset_);
    std::vector<char> pixel(shape_.frames * value_bytes_);
    for (std::size_t at = 0; at < frame_bytes; at += value_bytes_) {
      file.read(pixel);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        std::copy_n(&pixel[(first + frame) * value_bytes_], value_bytes_,
                    &batch_[frame * frame_bytes + at]);
      }
    }
  }

  std::filesystem::path path_;
  std::uint64_t offset_;
  DepthReader::Shape shape_;
  std::size_t value_bytes_;
  std::uint64_t position_ = 0;
  std::uint64_t batch_start_ = 0;
  std::vector<char> batch_;
};

struct NpyLayout {
  NumberType type;
  std::vector<std::size_t> shape;
  bool fortran_order = false;
};

NpyLayout read_npy_layout(FileBytes& file) {
  const auto magic = file.take<std::array<char, 8>>();
  if (std::string_view(magic.data(), 6) != "\x93NUMPY") fail("is not a NumPy array");
  const std::size_t size = magic[6] == 1 ? file.take<std::uint16_t>() : file.take<std::uint32_t>();
  std::string header(std::min<std::size_t>(size, 65536), ' ');
  file.read(header);
  const auto after = [&](std::string_view key) {
    const std::size_t at = header.find(key);
    if (at == std::string::npos) fail("is damaged: its header lacks {}", key);
    return std::string_view(header).substr(at + key.size());
  };
  const std::string_view type = after("'descr': '");
  if (type.size() < 4 || type[0] == '>' || type[3] != '\'') {
    fail("must hold plain little-endian numbers");
  }
  NpyLayout layout{.type = {type[1], static_cast<std::size_t>(type[2] - '0')},
                   .fortran_order = after("'fortran_order': ").starts_with('T')};
  for (std::string_view rest = after("'shape': ("); !rest.empty() && rest[0] != ')';) {
    const char* end = rest.data() + 1;
    if (is_digit(rest[0])) {
      end =
          std::from_chars(rest.data(), rest.data() + rest.size(), layout.shape.emplace_back()).ptr;
    }
    rest.remove_prefix(end - rest.data());
  }
  return layout;
}

}  // namespace

RawDepth open_npy_depth(const std::filesystem::path& path) {
  auto file = std::make_unique<FileBytes>(path);
  const std::uint64_t file_size = file->left();
  NpyLayout layout = read_npy_layout(*file);
  // Image libraries add an axis for the one channel.
  if (layout.shape.size() == 4 && layout.shape.back() == 1) layout.shape.pop_back();
  if (layout.shape.size() != 3) {
    fail("has {} axes; depth video is frames × rows × columns", layout.shape.size());
  }
  const DepthReader::Shape shape{layout.shape[0], layout.shape[1], layout.shape[2]};
  require_array_fills(*file, shape, layout.type.bytes);
  if (!layout.fortran_order) return {std::move(file), shape, layout.type};
  return {
      std::make_unique<InterleavedFrames>(path, file_size - file->left(), shape, layout.type.bytes),
      shape, layout.type, true};
}

}  // namespace kinarc::io
