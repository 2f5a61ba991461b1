#include <spng.h>
#include <zlib.h>

#include <cmath>
#include <cstdlib>
#include <numeric>

#include "base/random.h"
#include "classify/clip_checks.h"
#include "clip_files/depth_writers.h"
#include "kinarc/clip_io.h"
#include "support/files.h"

namespace kinarc::test {
namespace {

using Counts = std::vector<std::uint16_t>;
using Words = std::vector<std::uint32_t>;

/// Eleven frames of two rows and three columns.
class DepthFiles : public testing::Test {
 protected:
  DepthFiles() : counts_(66) { std::iota(counts_.begin(), counts_.end(), 1000); }

  /// The counts with the given steps for frames, rows and columns.
  [[nodiscard]] Counts laid_out(std::size_t frame, std::size_t row, std::size_t column) const {
    Counts result(counts_.size());
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      result[i / 6 * frame + i / 3 % 2 * row + i % 3 * column] = counts_[i];
    }
    return result;
  }

  static std::string mat_element(std::uint32_t type, std::string data) {
    const std::string tag =
        bytes_as<std::uint32_t>(Words{type, static_cast<std::uint32_t>(data.size())});
    if (type != 15) data.resize((data.size() + 7) / 8 * 8);
    return tag + data;
  }

  static std::string mat_array(const Words& shape, std::uint32_t type, const std::string& data) {
    const std::string short_name("\x01\0\x01\0d\0\0\0", 8);
    return mat_element(14, mat_element(6, bytes_as<std::uint32_t>(Words{6, 0})) +
                               mat_element(5, bytes_as<std::uint32_t>(shape)) + short_name +
                               mat_element(type, data));
  }

  static std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return mat_element(15, packed.substr(0, size));
  }

  [[nodiscard]] std::string mat_file(bool compressed) const {
    const std::string header = std::string(124, ' ') + std::string("\0\x01IM", 4);
    const std::string other = mat_array({1, 1}, 9, std::string(8, '\0'));
    const Counts by_columns = laid_out(6, 1, 2);
    if (!compressed) return header + other + mat_array({2, 3, 11}, 9, bytes_as<double>(by_columns));
    return header + deflated(other) +
           deflated(mat_array({2, 3, 11}, 4, bytes_as<std::uint16_t>(by_columns)));
  }

  static std::string png_file(std::span<const std::uint16_t> pixels, std::uint32_t width,
                              std::uint8_t bits) {
    spng_ctx* context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_ihdr header{.width = width, .height = 2, .bit_depth = bits};
    spng_set_ihdr(context, &header);
    spng_encode_image(context, pixels.data(), std::size_t{width} * bits / 4, SPNG_FMT_PNG,
                      SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    int status = 0;
    void* bytes = spng_get_png_buffer(context, &size, &status);
    std::string file(static_cast<const char*>(bytes), size);
    std::free(bytes);  // NOLINT(cppcoreguidelines-no-malloc)
    spng_ctx_free(context);
    return file;
  }

  /// Frames 1 and 10, so that some are skipped.
  static Counts two_frames(const std::filesystem::path& path, double unit_mm = 1) {
    const std::unique_ptr<DepthReader> reader = open_depth(path, unit_mm);
    const auto [frames, rows, columns] = reader->shape();
    if (frames != 11 || rows != 2 || columns != 3) return {};
    Counts values(12);
    reader->read(1, std::span(values).first(6));
    reader->read(10, std::span(values).last(6));
    return values;
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> sound_files() const {
    return {
        {"plain.npy", npy_file("<u2", "11, 2, 3", bytes_as<std::uint16_t>(counts_))},
        {"channel.npy", npy_file("<f4", "11, 2, 3, 1", bytes_as<float>(counts_))},
        {"fortran.npy",
         npy_file("<i4", "11, 2, 3", bytes_as<std::int32_t>(laid_out(1, 11, 22)), true)},
        {"plain.mat", mat_file(false)},
        {"packed.MAT", mat_file(true)},
        {"msr.bin", bytes_as<std::uint32_t>(Words{11, 3, 2}) + bytes_as<std::uint32_t>(counts_)}};
  }

  Counts counts_;
  TemporaryFolder folder_;
};

TEST_F(DepthFiles, EveryFormatGivesTheSameFrames) {
  std::vector<std::filesystem::path> paths = {folder_ / "images"};
  for (std::size_t frame = 0; frame < 11; ++frame) {
    folder_.write("images/frame" + std::to_string(frame + 5) + ".png",
                  png_file(std::span(counts_).subspan(6 * frame, 6), 3, 16));
  }
  for (const auto& [name, bytes] : sound_files()) paths.push_back(folder_.write(name, bytes));
  for (const std::filesystem::path& path : paths) {
    EXPECT_EQ(two_frames(path),
              (Counts{1006, 1007, 1008, 1009, 1010, 1011, 1060, 1061, 1062, 1063, 1064, 1065}))
        << path;
    EXPECT_EQ(two_frames(path, 2.5).back(), 2663) << path;
  }
}

TEST_F(DepthFiles, ImpossibleDepthsAreNoReading) {
  std::vector<float> metres(60, 1);
  metres.insert(metres.end(), {NAN, -1, INFINITY, 70, 0, 2.5F});
  const Counts values = two_frames(
      folder_.write("a.npy", npy_file("<f4", "11, 2, 3", bytes_as<float>(metres))), 1000);
  EXPECT_THAT(std::span(values).last(6), testing::ElementsAre(0, 0, 0, 0, 0, 2500));
}

TEST_F(DepthFiles, BadFilesAreRefusedByName) {
  const auto reading = [&](const char* name, const std::string& bytes) {
    return [path = folder_.write(name, bytes)] { two_frames(path); };
  };
  for (const auto& [name, bytes] : sound_files()) {
    EXPECT_THAT(reading(name.c_str(), bytes.substr(0, bytes.size() - 24)),
                refused_with(name + ": "));
  }
  EXPECT_THAT(reading("a.npy", npy_file("<u2", "2, 3", std::string(12, 0))),
              refused_with("frames × rows"));
  EXPECT_THAT(reading("a.npy", npy_file("<u2", "1, 1, 5000", std::string(10000, 0))),
              refused_with("limits"));
  EXPECT_THAT(reading("a.mat", std::string(124, ' ') + std::string("\0\x02IM", 4)),
              refused_with("-v7"));
  EXPECT_THAT(reading("a.avi", ""), refused_with("must be a .npy"));
  folder_.write("grey/1.png", png_file(counts_, 3, 8));
  EXPECT_THAT([&] { open_depth(folder_ / "grey"); }, refused_with("1.png: is not a 16-bit"));
  EXPECT_THAT([&] { open_depth(folder_ / "none.npy"); }, refused_with("cannot be read"));
}

TEST_F(DepthFiles, DamageGivesFramesOrAnError) {
  Random random(1);
  int refused = 0;
  for (const auto& [name, sound] : sound_files()) {
    for (int trial = 0; trial < 150; ++trial) {
      std::string bytes = sound;
      bytes[random.below(std::min<std::size_t>(bytes.size(), 260))] =
          static_cast<char>(random.next());
      try {
        two_frames(folder_.write(name, bytes));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(RealDepth, ReadsAMatFileOfMsrAction3d) {
  KINARC_REQUIRE_DATA("msr-action3d");
  const auto reader = open_depth(real_data() / "msr-action3d/depth/a01_s01_e01_sdepth.mat");
  Counts frame(std::size_t{240} * 320);
  reader->read(20, frame);
  // As SciPy reads it.
  EXPECT_EQ(reader->shape().frames, 54);
  EXPECT_EQ(std::accumulate(frame.begin(), frame.end(), 0), 3816480);
  EXPECT_EQ(frame[100 * 320 + 140], 504);
}

}  // namespace
}  // namespace kinarc::test
