#include "kinarc/detector.h"

#include <algorithm>

#include "base/fail.h"
#include "detect/person.h"

namespace kinarc {

class Detector::State {
 public:
  State(const Model& model, const Rig& rig, const DetectorOptions& options)
      : stage(model, rig, options), person(stage) {}

  stream::Stage stage;
  stream::Person person;
};

Detector::Detector(const Model& model, const Rig& rig, const DetectorOptions& options)
    : state_(std::make_unique<State>(model, rig, options)) {}
Detector::Detector(Detector&&) noexcept = default;
Detector& Detector::operator=(Detector&&) noexcept = default;
Detector::~Detector() = default;

std::span<const Event> Detector::push(double seconds, std::span<const Point> joints) {
  return state_->person.push(seconds, joints);
}

std::span<const Event> Detector::finish() { return state_->person.finish(); }

std::span<const float> Detector::scores() const { return state_->person.scores(); }

class Crowd::State {
 public:
  State(const Model& model, const Rig& rig, const DetectorOptions& options)
      : stage(model, rig, options) {}

  stream::Stage stage;
  std::map<std::string, stream::Person, std::less<>> people;
};

Crowd::Crowd(const Model& model, const Rig& rig, const DetectorOptions& options)
    : state_(std::make_unique<State>(model, rig, options)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

std::span<const Event> Crowd::push(std::string_view person, double seconds,
                                   std::span<const Point> joints) {
  auto found = state_->people.find(person);
  if (found == state_->people.end()) {
    if (state_->people.size() == kMaxPeople)
      fail("there are more than {} people at once", kMaxPeople);
    found = state_->people.try_emplace(std::string(person), state_->stage).first;
  }
  return found->second.push(seconds, joints);
}

std::span<const Event> Crowd::finish(std::string_view person) {
  const auto found = state_->people.find(person);
  return found == state_->people.end() ? std::span<const Event>() : found->second.finish();
}

std::span<const Event> Crowd::remove(std::string_view person) {
  const std::span<const Event> events = finish(person);
  if (const auto found = state_->people.find(person); found != state_->people.end()) {
    state_->people.erase(found);
  }
  return events;
}

std::vector<std::string> Crowd::people() const {
  std::vector<std::string> names;
  names.reserve(state_->people.size());
  for (const auto& [name, person] : state_->people) names.push_back(name);
  return names;
}

std::vector<Detection> detect(const Model& model, const Recording& recording,
                              const DetectorOptions& options) {
  return naming(recording.name, [&] {
    std::vector<Detection> detections;
    for (const Track& track : recording.tracks) {
      const auto collect = [&](std::span<const Event> events) {
        for (const Event& event : events) {
          if (event.type == Event::Type::kEnd) detections.back().end = event.end;
          if (event.type != Event::Type::kGesture) continue;
          detections.push_back({.person = track.person,
                                .label = std::string(event.label),
                                .time = event.time,
                                .start = event.start,
                                .score = event.score});
        }
      };
      Detector detector(model, recording.rig, options);
      for (std::size_t frame = 0; frame < track.times.size(); ++frame) {
        collect(detector.push(track.times[frame], track.frame(frame)));
      }
      collect(detector.finish());
    }
    std::ranges::stable_sort(detections, {}, &Detection::time);
    return detections;
  });
}

}  // namespace kinarc
