#include "io/clock.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/fail.h"

namespace kinarc::io {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;
/// It takes this many steps of a second or more to rule out seconds.
constexpr int kStepsToTell = 5;

[[noreturn]] void fail_step(double step) {
  if (step < 1) {
    fail(
        "the time goes up by only {:.3g} a frame; if a spreadsheet saved it as days, multiply it "
        "by "
        "86400, or give --time-unit s if it really is in seconds",
        step);
  }
  fail(
      "the time goes up by {} a frame, so it is not in seconds; give --time-unit (ms, us, ticks "
      "or ns; frames, with --rate; or s if it really is)",
      step);
}

}  // namespace

Clock::Clock(const Layout& layout, const ReadOptions& options,
             const std::deque<RawFrame>& first_frames) {
  if (const auto unit = layout.time_unit ? layout.time_unit : options.time_unit) {
    unit_ = *unit;
  } else {
    infer_unit(first_frames, options.rate_hz.has_value());
  }
  const double rate = options.rate_hz.value_or(layout.rate_hz.value_or(0));
  if (rate != 0 && !(rate >= 1e-3 && rate <= 1e6)) {
    fail("{} frames a second is no possible rate; give another with --rate", rate);
  }
  per_second_ = unit_ == TimeUnit::kFrames ? rate : per_second(unit_);
}

void Clock::infer_unit(const std::deque<RawFrame>& frames, bool rate_given) {
  doubting_ = frames.empty();
  std::vector<double> steps;
  // The people of one moment may each have been stamped as their row was written.
  std::map<std::string_view, double> last_times;
  for (const RawFrame& frame : frames) {
    double& last = last_times.try_emplace(frame.person, frame.time.value).first->second;
    const double step = frame.time.value - std::exchange(last, frame.time.value);
    if (step > 0 && !frame.time.on_clock) steps.push_back(step);
  }
  if (steps.empty()) return;
  std::ranges::sort(steps);
  const double step = steps[(steps.size() - 1) / 2];
  const bool counts_frames = step == 1 && rate_given;
  const auto unit = counts_frames ? TimeUnit::kFrames : unit_for_step(step);
  if (!unit && steps.size() >= kStepsToTell) fail_step(step);
  unit_ = unit.value_or(TimeUnit::kSeconds);
  if (unit_ == TimeUnit::kSeconds) return;
  note_ =
      fmt::format("the time goes up by {:g} a frame, so it is read as {}; --time-unit overrides",
                  step, unit_name(unit_));
}

// A live stream cannot be read ahead, so a wrong unit shows only after its first frames.
void Clock::watch_live_steps(double seconds) {
  const double step = seconds - last_seconds_.value_or(seconds);
  last_seconds_ = seconds;
  if (step <= 0) return;
  doubting_ = step >= 1;
  if (doubting_ && ++long_steps_ >= kStepsToTell) fail_step(step);
}

double Clock::seconds(const Moment& time) {
  if (!time.on_clock) {
    if (doubting_) watch_live_steps(time.value);
    return time.value / per_second_;
  }
  // A time of day counts from the first frame. A stopwatch's time stays as it is.
  if (!origin_) origin_ = time.value >= kHour ? time.value : 0;
  if (last_clock_ < kDay && last_clock_ - time.value > kDay - kHour) days_ += kDay;
  last_clock_ = time.value;
  return std::round((time.value + days_ - *origin_) * 1e6) / 1e6;
}

}  // namespace kinarc::io
