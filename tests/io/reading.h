#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <string_view>

#include "kinarc/io.h"
#include "support/files.h"

namespace kinarc::test {

class Reading : public testing::Test {
 protected:
  Recording read(const std::string& name, std::string_view content) {
    return read_recording(folder_.write(name, content), options_);
  }

  /// The frames as clean CSV, or the message with which the file is refused.
  std::string outcome(const std::string& name, std::string_view content) {
    try {
      write_recording(read(name, content), output_ / "out.csv");
      return read_file(output_ / "out.csv");
    } catch (const Error& error) {
      return error.what();
    }
  }

  TemporaryFolder folder_;
  TemporaryFolder output_;
  ReadOptions options_;
};

inline testing::AssertionResult holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos
             ? testing::AssertionSuccess()
             : testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// A joint of the first person, as "x y z" to three decimals.
inline std::string joint_text(const Recording& recording, std::string_view joint,
                              std::size_t frame = 0) {
  for (std::size_t place = 0; place < recording.rig.joints.size(); ++place) {
    if (recording.rig.joints[place] != joint) continue;
    const Point point = recording.tracks.at(0).frame(frame)[place];
    const auto rounded = [](float value) { return std::round(value * 1000) / 1000 + 0.0F; };
    std::ostringstream text;
    text << rounded(point.x) << ' ' << rounded(point.y) << ' ' << rounded(point.z);
    return point.tracked() ? text.str() : "untracked";
  }
  return "absent";
}

}  // namespace kinarc::test
