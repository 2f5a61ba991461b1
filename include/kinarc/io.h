#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinarc/recording.h"
#include "kinarc/work.h"

namespace kinarc {

/// What a file cannot say about itself.
struct ReadOptions {
  std::optional<Axis> up;
  std::optional<double> rate_hz;  ///< For files with no time.
  /// A regular expression whose first group, found in a file's name, is the recording's subject.
  /// When empty, the subject is the file's folder.
  std::string subject_pattern;
};

/// One person at one moment. The views are valid until the reader's next frame.
struct Frame {
  double seconds = 0;
  std::string_view person;
  std::span<const Point> joints;
};

/// Reads a recording a frame at a time. A person's times never decrease.
class FrameReader {
 public:
  virtual ~FrameReader() = default;

  [[nodiscard]] virtual const Rig& rig() const = 0;
  /// Nothing at the end of the input. Throws Error on bad input.
  virtual std::optional<Frame> next() = 0;
};

std::unique_ptr<FrameReader> open_recording(const std::filesystem::path& path,
                                            const ReadOptions& options = {});

/// Reads a whole recording, with its labels if it has any.
Recording read_recording(const std::filesystem::path& path, const ReadOptions& options = {});

/// The paths as given, with each folder replaced by the recordings below it, sorted.
std::vector<std::filesystem::path> find_recordings(std::span<const std::filesystem::path> paths);

/// Reads files and folders, in the order of find_recordings.
std::vector<Recording> read_recordings(std::span<const std::filesystem::path> paths,
                                       const ReadOptions& options = {},
                                       const WorkOptions& work = {});

/// Writes kinarc's CSV atomically, and NAME.labels.csv beside it if the recording has labels.
void write_recording(const Recording& recording, const std::filesystem::path& path);

}  // namespace kinarc
