#include "synthetic/performer.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/random.h"
#include "synthetic/moves.h"

namespace kinarc::synthetic {
namespace {

Build random_build(Random& random) {
  Build build;
  const float size = random.uniform(0.8F, 1.15F);
  for (float* length : {&build.trunk, &build.half_shoulders, &build.upper_arm, &build.forearm,
                        &build.thigh, &build.shin}) {
    *length *= size * random.uniform(0.94F, 1.06F);
  }
  build.turn_degrees = random.uniform(-15, 15);
  return build;
}

/// Rounded as a tracker's files are, which also keeps ours short.
double to_places(double value, double scale) { return std::round(value * scale) / scale; }

}  // namespace

class Performer::State {
 public:
  explicit State(const Setting& setting)
      : setting_(setting), random_(setting.person, 1 + (2 * setting.take)) {
    if (!(setting.rate_hz > 0)) fail("the rate is {} Hz; it must be above 0", setting.rate_hz);
    Random traits(setting.person);
    build_ = random_build(traits);
    pace_ = traits.uniform(0.8F, 1.25F);
    for (float& reach : reach_) reach = traits.uniform(0.88F, 1.12F);
    for (float& phase : sway_phase_) phase = random_.uniform(0, 100);
    recording.subject = fmt::format("person{}", setting.person);
    recording.name = fmt::format("{}/take{}", recording.subject, setting.take);
    recording.rig.joints.assign(body::kJointNames.begin(), body::kJointNames.end());
    recording.tracks.emplace_back();
    recording.labels.emplace();
  }

  void stand(double seconds) { move_to(posture_, seconds); }
  void fidget() { play(unrelated_moves()[random_.below(unrelated_moves().size())]); }

  Label play(const Move& move) {
    const auto now = [&] { return to_places(clock, 1e3); };
    const double stretch = random_.uniform(0.88F, 1.12F) / pace_;
    const float start_forward = posture_[kForward];
    Label label{.name = move.name, .start = now()};
    for (const Key& key : move.keys) {
      Posture target = posture_;
      for (const auto& [channel, value] : key.targets) {
        target[channel] = value * reach_[channel] * random_.uniform(0.94F, 1.06F);
        if (channel == kForward) target[channel] += start_forward;
      }
      move_to(target, key.seconds * stretch);
      if (key.mark == Key::Mark::kPoint) label.point = now();
      if (key.mark == Key::Mark::kEnd) label.end = now();
    }
    Posture rest{};
    rest[kForward] = posture_[kForward];
    move_to(rest, move.return_seconds * stretch);
    label.end = label.end.value_or(now());
    return label;
  }

  Recording recording;
  double clock = 0;

 private:
  /// Films the way to the target, up to the first frame that reaches it.
  void move_to(const Posture& target, double seconds) {
    std::vector<double>& times = recording.tracks.front().times;
    for (const double began = clock; clock < began + seconds;) {
      clock = to_places(static_cast<double>(times.size()) / setting_.rate_hz, 1e5);
      const auto share = static_cast<float>(std::min((clock - began) / seconds, 1.0));
      const float eased = share * share * (3 - (2 * share));
      Posture posture;
      for (int channel = 0; channel < kChannelCount; ++channel) {
        posture[channel] = std::lerp(posture_[channel], target[channel], eased) + sway(channel);
      }
      times.push_back(clock);
      film(posture);
    }
    posture_ = target;
  }

  /// Nobody stands quite still.
  [[nodiscard]] float sway(int channel) const {
    if (channel >= kTopple) return 0;
    const double phase = sway_phase_[channel];
    return static_cast<float>(std::sin((0.7 * clock) + phase) +
                              (0.5 * std::sin((1.9 * clock) + (3 * phase))));
  }

  void film(const Posture& posture) {
    const body::Skeleton joints = place_joints(build_, posture);
    for (int joint = 0; joint < body::kJointCount; ++joint) {
      const auto measured = [&](int axis) {
        const float noisy = joints(axis, joint) + random_.normal(setting_.noise_metres);
        return static_cast<float>(to_places(noisy, 1e4));
      };
      recording.tracks.front().points.push_back({measured(0), measured(1), measured(2)});
    }
  }

  Setting setting_;
  Random random_;
  Build build_;
  float pace_ = 1;
  Posture reach_{};
  Posture sway_phase_{};
  Posture posture_{};
};

std::vector<std::string> gesture_names() {
  std::vector<std::string> names;
  for (const Move& move : gesture_moves()) names.push_back(move.name);
  return names;
}

Performer::Performer(const Setting& setting) : state_(std::make_unique<State>(setting)) {}
Performer::~Performer() = default;

void Performer::stand(double seconds) { state_->stand(seconds); }
void Performer::fidget() { state_->fidget(); }

void Performer::perform(std::string_view gesture) {
  const auto move = std::ranges::find(gesture_moves(), gesture, &Move::name);
  if (move == gesture_moves().end()) fail("the synthetic performer cannot do \"{}\"", gesture);
  state_->recording.labels->push_back(state_->play(*move));
}

double Performer::seconds() const { return state_->clock; }
const Recording& Performer::recording() const { return state_->recording; }

Recording session(const std::vector<std::string>& gestures, int repeats, const Setting& setting) {
  Random random(setting.person, 2 + (2 * setting.take));
  std::vector<std::string> order;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    order.insert(order.end(), gestures.begin(), gestures.end());
    if (gestures.empty()) order.emplace_back();
  }
  random.shuffle(std::span(order));

  Performer performer(setting);
  performer.stand(1.5);
  for (const std::string& gesture : order) {
    if (gesture.empty() || random.chance(0.35F)) {
      performer.fidget();
      performer.stand(random.uniform(0.3F, 1));
    }
    if (!gesture.empty()) performer.perform(gesture);
    if (!random.chance(0.15F)) performer.stand(random.uniform(0.6F, 2));
  }
  performer.stand(1);
  return performer.recording();
}

}  // namespace kinarc::synthetic
