#include "live/person_matcher.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/formats/follower.h"
#include "kinarc/detector.h"
#include "motion/pose_stream.h"

namespace kinarc::cli {
namespace {

// Both are mean distances between like joints, over the body's extent.
constexpr float kFarthestStep = 0.5F;
constexpr float kSameBody = 0.15F;

}  // namespace

void PersonMatcher::begin(const Rig& rig) {
  known_.clear();
  strangers_.clear();
  named_ = 0;
  next_.begin(rig);
}

void PersonMatcher::end() {
  place_strangers();
  next_.end();
}

void PersonMatcher::push(const Frame& frame) {
  const bool named = !frame.person.empty() && !ignore_names_;
  if (!strangers_.empty() && (named || strangers_.front().seconds != frame.seconds)) {
    place_strangers();
  }
  if (named) {
    next_.push(frame);
    return;
  }
  const float extent = io::extent_of(frame.joints);
  if (extent == 0) {  // Nobody is seen, which tells the one person there may be that time passes.
    if (known_.size() == 1 && known_.front().seconds != frame.seconds) {
      next_.push({frame.seconds, known_.front().person, frame.joints});
    }
    return;
  }
  KeptFrame* nearest = nullptr;
  float least = INFINITY;
  for (KeptFrame& known : known_) {
    const float distance = io::mean_distance(known.joints, frame.joints) / extent;
    const float reach = known.seconds == frame.seconds ? kSameBody : kFarthestStep;
    if (!(distance <= reach) || distance >= least) continue;
    nearest = &known;
    least = distance;
  }
  if (nearest != nullptr) {
    follow(*nearest, frame);
  } else if (strangers_.size() < Crowd::kMaxPeople) {
    strangers_.push_back(KeptFrame::of(frame));
  }
  if (named_ == 0) place_strangers();
}

void PersonMatcher::follow(KeptFrame& known, const Frame& frame) {
  known.seconds = frame.seconds;
  known.joints.assign(frame.joints.begin(), frame.joints.end());
  next_.push(known.view());
}

void PersonMatcher::place_strangers() {
  const std::vector<KeptFrame> strangers = std::exchange(strangers_, {});
  if (strangers.empty()) return;
  const double now = strangers.front().seconds;
  // A tracker that has only ever shown one body keeps one person, wherever they turn up.
  if (named_ == 1 && strangers.size() == 1 && known_.front().seconds != now) {
    follow(known_.front(), strangers.front().view());
    return;
  }
  for (const KeptFrame& stranger : strangers) {
    const auto absence = [&](const KeptFrame& known) { return std::abs(now - known.seconds); };
    std::erase_if(known_,
                  [&](const auto& known) { return absence(known) > motion::kLongestGapSeconds; });
    if (known_.size() == Crowd::kMaxPeople)
      known_.erase(std::ranges::max_element(known_, {}, absence));
    follow(known_.emplace_back(KeptFrame{.person = std::to_string(named_++)}), stranger.view());
  }
}

}  // namespace kinarc::cli
