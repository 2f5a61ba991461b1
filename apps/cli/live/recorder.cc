#include "live/recorder.h"

#include <cerrno>
#include <system_error>

#include "base/fail.h"
#include "motion/pose_stream.h"

namespace kinarc::cli {

void Recorder::begin(const Rig& rig) {
  if (frames_ > 0 && (rig.joints != rig_.joints || rig.dimensions != rig_.dimensions)) {
    fail("the sender's joints have changed, and a recording has one set; start another");
  }
  rig_ = rig;
}

double Recorder::file_time(const Frame& frame) {
  const auto [entry, is_new] = clocks_.try_emplace(std::string(frame.person), newest_);
  Clock& clock = entry->second;
  // A tracker that restarts also gives its people new ids.
  const double allowance = is_new ? motion::kLongestGapSeconds : 0;
  if (frames_ > 0 && frame.seconds + clock.shift <= clock.written - allowance) {
    // The first person to go back moves the clock past a gap that no gesture spans; others follow.
    if (frame.seconds + newest_.shift <= clock.written) {
      newest_.shift = newest_.written + motion::kLongestGapSeconds + 1 - frame.seconds;
    }
    clock.shift = newest_.shift;
  }
  clock.written = frame.seconds + clock.shift;
  newest_.written = frames_ == 0 ? clock.written : std::max(newest_.written, clock.written);
  return clock.written;
}

double Recorder::write(const Frame& frame) {
  if (!writer_) writer_.emplace(rows_, rig_, true);
  const double seconds = file_time(frame);
  writer_->write({seconds, frame.person, frame.joints});
  if (++frames_ == 1) flush();
  return seconds;
}

void Recorder::flush() {
  const std::string text = rows_.str();
  if (text.empty()) return;
  rows_.str({});
  if (!file_) {
    file_.reset(std::fopen(path_.string().c_str(), "wbx"));
    if (file_) std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  }
  if (file_ && std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size()) {
    whole_bytes_ += text.size();
    return;
  }
  const std::string cause = std::generic_category().message(errno);
  std::error_code ignored;
  if (file_) resize_file(path_, whole_bytes_, ignored);  // Leaves no part of a row.
  fail("{}: cannot be written: {}", path_.string(), cause);
}

}  // namespace kinarc::cli
