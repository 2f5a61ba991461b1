#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>

#include "kinarc/io.h"

namespace kinarc::cli {

/// Writes frames to a new CSV file in whole rows, so that the file can be read whenever the program
/// stops. The file appears with the first frame, and never replaces another.
class Recorder {
 public:
  explicit Recorder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Throws Error if frames were written with other joints.
  void begin(const Rig& rig);
  /// Returns the frame's time in the file, which goes on rising when the sender's clock goes back.
  double write(const Frame& frame);
  /// Throws Error if the rows cannot be written; the earlier ones stay.
  void flush();

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::size_t people() const { return clocks_.size(); }

 private:
  struct Clock {
    double shift = 0;
    double written = 0;
  };

  double file_time(const Frame& frame);

  std::filesystem::path path_;
  Rig rig_;
  std::ostringstream rows_;
  std::optional<CsvWriter> writer_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::size_t whole_bytes_ = 0;
  std::size_t frames_ = 0;
  std::map<std::string, Clock, std::less<>> clocks_;
  Clock newest_;
};

}  // namespace kinarc::cli
