#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>

#include "kinarc/clips.h"

// Depth videos that are one array of numbers, a frame after another.
namespace kinarc::io {

/// Bytes that are read once, from front to back. Both calls throw Error if the bytes run out.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  virtual void read(std::span<char> bytes) = 0;
  virtual void skip(std::uint64_t count) = 0;

  template <typename T>
  T take() {
    T value{};
    read({reinterpret_cast<char*>(&value), sizeof value});
    return value;
  }
};

class FileBytes final : public ByteStream {
 public:
  explicit FileBytes(const std::filesystem::path& path);

  void read(std::span<char> bytes) override;
  void skip(std::uint64_t count) override;
  [[nodiscard]] std::uint64_t left() const { return left_; }

 private:
  void spend(std::uint64_t count);

  std::ifstream file_;
  std::uint64_t left_ = 0;
};

/// A little-endian number, as NumPy names it.
struct NumberType {
  char kind = 'u';  ///< 'u', 'i' or 'f'.
  std::size_t bytes = 2;
};

struct RawDepth {
  std::unique_ptr<ByteStream> bytes;  ///< At the first number.
  DepthReader::Shape shape;
  NumberType type;
  bool by_columns = false;  ///< Within a frame.
};

/// Throws Error if a side is 0 or past the limit.
void check_depth_shape(const DepthReader::Shape& shape);

/// Throws Error unless the rest of the file is exactly an array of this shape.
void require_array_fills(const FileBytes& file, const DepthReader::Shape& shape,
                         std::size_t value_bytes);

/// What cannot be a depth, such as NaN or more than 65 m, becomes no reading.
std::uint16_t to_millimetres(double count, double unit_mm);

std::unique_ptr<DepthReader> read_raw_depth(RawDepth raw, double unit_mm);

RawDepth open_npy_depth(const std::filesystem::path& path);
RawDepth open_mat_depth(const std::filesystem::path& path);
std::unique_ptr<DepthReader> open_png_depth(const std::filesystem::path& folder, double unit_mm);

}  // namespace kinarc::io
