#include <algorithm>
#include <utility>
#include <vector>

#include "base/fail.h"
#include "io/clips/raw_depth.h"
#include "io/npy.h"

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

}  // namespace

RawDepth open_npy_depth(const std::filesystem::path& path) {
  Input input(path);
  NpyHeader header = read_npy_header(input);
  // Image libraries add an axis for the one channel.
  if (header.shape.size() == 4 && header.shape.back() == 1) header.shape.pop_back();
  return naming(input.name(), [&]() -> RawDepth {
    if (header.shape.size() != 3) {
      fail("has {} axes; depth video is frames × rows × columns", header.shape.size());
    }
    if (header.big_endian) fail("is big-endian; save it with astype('<u2')");
    const DepthReader::Shape shape{header.shape[0], header.shape[1], header.shape[2]};
    const NumberType type{header.kind, header.item_bytes};
    auto file = std::make_unique<FileBytes>(path);
    file->skip(header.data_offset);
    require_array_fills(*file, shape, type.bytes);
    if (!header.fortran_order) return {std::move(file), shape, type};
    return {std::make_unique<InterleavedFrames>(path, header.data_offset, shape, type.bytes), shape,
            type, true};
  });
}

}  // namespace kinarc::io
