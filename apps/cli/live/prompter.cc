#include "live/prompter.h"

#include <algorithm>
#include <utility>

#include "live/trim.h"
#include "motion/pose_stream.h"

namespace kinarc::cli {
namespace {

constexpr double kPlaceSeconds = 5;
constexpr double kReadySeconds = 2;
constexpr double kRestSeconds = 1;
/// People start a little before they are told to.
constexpr double kEagerSeconds = 0.5;

}  // namespace

Prompter::Prompter(const PromptOptions& options, Listener listener)
    : options_(options), listener_(std::move(listener)) {
  cues_ = {{Cue::Kind::kPlace, "", kPlaceSeconds},
           {Cue::Kind::kFree, "", options.background_seconds},
           {Cue::Kind::kDone}};
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    for (const std::string& gesture : options.gestures) schedule(gesture);
  }
}

void Prompter::schedule(const std::string& gesture) {
  cues_.insert(cues_.end() - 2, {{Cue::Kind::kReady, gesture, kReadySeconds},
                                 {Cue::Kind::kGo, gesture, options_.window_seconds},
                                 {Cue::Kind::kRest, gesture, kRestSeconds}});
}

std::size_t Prompter::performances_left() const {
  return static_cast<std::size_t>(std::ranges::count(cues_, Cue::Kind::kGo, &Cue::kind));
}

void Prompter::push(const Frame& frame) {
  if (done() || std::ranges::none_of(frame.joints, &Point::tracked)) return;
  if (started_ && frame.seconds - now_ > motion::kLongestGapSeconds) {
    cues_.front().until += frame.seconds - now_;
  }
  now_ = started_ ? std::max(now_, frame.seconds) : frame.seconds;
  if (!std::exchange(started_, true)) start_cue();
  while (!done() && now_ >= cue().until) {
    const Cue finished = cue();
    if (finished.kind == Cue::Kind::kGo) go_until_ = finished.until;
    if (finished.kind == Cue::Kind::kRest) label_performance(finished.gesture);
    cues_.pop_front();
    start_cue();
  }
  if (cue().gesture.empty()) return;
  Track& track = tracks_[std::string(frame.person)];
  track.times.push_back(frame.seconds);
  track.points.insert(track.points.end(), frame.joints.begin(), frame.joints.end());
}

void Prompter::end() {
  if (cue().kind == Cue::Kind::kGo) go_until_ = now_;
  if (cue().kind == Cue::Kind::kGo || cue().kind == Cue::Kind::kRest) {
    label_performance(std::string(cue().gesture));
  }
}

void Prompter::start_cue() {
  Cue& next = cues_.front();
  next.until = now_ + next.seconds;
  if (next.kind == Cue::Kind::kGo) go_from_ = now_;
  if (next.seconds > 0 || done()) listener_.cued(next);
}

void Prompter::label_performance(const std::string& gesture) {
  std::optional<Stir> best;
  std::string performer;
  for (const auto& [person, track] : std::exchange(tracks_, {})) {
    const std::optional<Stir> stir = find_stir(rig_, track, go_from_ - kEagerSeconds, go_until_);
    if (!stir || (best && best->strength >= stir->strength)) continue;
    best = stir;
    performer = person;
  }
  if (best) {
    labels_.push_back(
        {.name = gesture, .start = best->start, .end = best->end, .person = performer});
    listener_.labelled(labels_);
    return;
  }
  const bool again = ++misses_[gesture] <= options_.repeats;
  if (again) schedule(gesture);
  listener_.missed(gesture, again);
}

}  // namespace kinarc::cli
