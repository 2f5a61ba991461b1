#include "live/clock_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kinarc/detector.h"

namespace kinarc::cli {

void ClockGuard::begin(const Rig& rig) {
  clocks_.clear();
  next_.begin(rig);
}

void ClockGuard::restart(std::string_view person) {
  if (const auto found = clocks_.find(person); found != clocks_.end()) clocks_.erase(found);
}

void ClockGuard::push(const Frame& frame) {
  const auto found = clocks_.find(frame.person);
  ++frames_;
  if (found == clocks_.end()) {
    admit(frame);
    return;
  }
  Clock& clock = found->second;
  clock.last_frame = frames_;
  if (clock.doubted) settle_doubt(clock, frame);
  const double step = frame.seconds - clock.seconds;
  if (std::abs(step) > kJumpSeconds) {
    clock.doubted = KeptFrame::of(frame);
  } else if (step < 0) {
    troubles_.add(Trouble::kLate, "a frame older than its person's newest is dropped");
  } else if (step == 0) {
    troubles_.add(Trouble::kRepeated, "a frame with the time of the one before is dropped");
  } else {
    clock.seconds = frame.seconds;
    next_.push(frame);
  }
}

void ClockGuard::admit(const Frame& frame) {
  if (clocks_.size() == 4 * Crowd::kMaxPeople) {
    std::vector<std::uint64_t> ages;
    for (const auto& [person, clock] : clocks_) ages.push_back(clock.last_frame);
    std::ranges::sort(ages);
    const std::uint64_t median = ages[ages.size() / 2];
    std::erase_if(clocks_, [&](const auto& entry) { return entry.second.last_frame < median; });
  }
  clocks_.emplace(frame.person, Clock{frame.seconds, frames_});
  next_.restart(frame.person);
  next_.push(frame);
}

void ClockGuard::settle_doubt(Clock& clock, const Frame& frame) {
  const KeptFrame doubted = *std::exchange(clock.doubted, std::nullopt);
  const double step = frame.seconds - doubted.seconds;
  if (step <= 0 || step > kJumpSeconds) {
    troubles_.add(doubted.seconds < clock.seconds ? Trouble::kLate : Trouble::kClockJump,
                  "a lone frame, more than a second from its neighbours, is dropped; if all are, "
                  "give --time-unit");
    return;
  }
  // A step forwards is passed on as it is: the detector treats it as it does a gap in a file.
  const bool backwards = doubted.seconds < clock.seconds;
  troubles_.add(Trouble::kClockJump, backwards ? "time went back, so the person starts afresh"
                                               : "a person's frames have a gap of over a second");
  if (backwards) next_.restart(frame.person);
  clock.seconds = doubted.seconds;
  next_.push(doubted.view());
}

}  // namespace kinarc::cli
