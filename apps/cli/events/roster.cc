#include "events/roster.h"

#include <cmath>
#include <utility>

namespace kinarc::cli {

Roster::Roster(const Model& model, const Rig& rig, const DetectorOptions& options, EventSink sink)
    : crowd_(model, rig, options), sink_(std::move(sink)) {}

bool Roster::push(const Frame& frame, double now) {
  auto place = places_.find(frame.person);
  if (place == places_.end()) {
    if (!make_room(frame.seconds)) return false;
    const auto member = present_.insert(present_.end(), {std::string(frame.person)});
    place = places_.emplace(member->name, member).first;
  }
  const Members::iterator member = place->second;
  present_.splice(present_.end(), member->present ? present_ : finished_, member);
  member->present = true;
  member->last_seen = now;
  member->last_seconds = frame.seconds;
  emit(frame.person, crowd_.push(frame.person, frame.seconds, frame.joints));
  return true;
}

void Roster::finish(std::string_view person) {
  const auto place = places_.find(person);
  if (place != places_.end() && place->second->present) finish(place->second);
}

void Roster::finish_absent(double now) {
  while (!present_.empty() && now - present_.front().last_seen >= kAbsentSeconds) {
    finish(present_.begin());
  }
}

void Roster::finish_all() {
  while (!present_.empty()) finish(present_.begin());
}

std::vector<std::string_view> Roster::present() const {
  std::vector<std::string_view> names;
  for (const auto& [name, member] : places_) {
    if (member->present) names.push_back(name);
  }
  return names;
}

bool Roster::make_room(double seconds) {
  if (places_.size() < Crowd::kMaxPeople) return true;
  if (finished_.empty()) {
    // In a file that lists one person after another, the clock starts again for each.
    if (std::abs(seconds - present_.front().last_seconds) < kGivesWaySeconds) return false;
    finish(present_.begin());
  }
  const std::string& name = finished_.front().name;
  emit(name, crowd_.remove(name));
  places_.erase(name);
  finished_.pop_front();
  return true;
}

void Roster::finish(Members::iterator member) {
  member->present = false;
  finished_.splice(finished_.end(), present_, member);
  emit(member->name, crowd_.finish(member->name));
}

void Roster::emit(std::string_view person, std::span<const Event> events) const {
  for (const Event& event : events) sink_(person, event);
}

}  // namespace kinarc::cli
