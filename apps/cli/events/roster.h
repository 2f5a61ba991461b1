#pragma once

#include <functional>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kinarc/detector.h"
#include "kinarc/io.h"

namespace kinarc::cli {

using EventSink = std::function<void(std::string_view person, const Event& event)>;

/// Follows people who come and go, in bounded memory. Files and live sources share it, so they give
/// the same events.
class Roster {
 public:
  /// Someone unseen for this long has left: a little more than the gap that the detector bridges.
  static constexpr double kAbsentSeconds = 2.5;
  /// When all places are taken, someone whose last frame is this far from a newcomer's makes room,
  /// and their counts are forgotten.
  static constexpr double kGivesWaySeconds = 1;

  Roster(const Model& model, const Rig& rig, const DetectorOptions& options, EventSink sink);

  /// `now` is on the clock of finish_absent. Returns false, and does nothing, if the frame is
  /// a newcomer's and Crowd::kMaxPeople others are present.
  [[nodiscard]] bool push(const Frame& frame, double now = 0);

  /// Ends the person's gesture. Their next frame starts afresh, on any clock, and their counts go
  /// on.
  void finish(std::string_view person);
  void finish_absent(double now);
  void finish_all();

  /// In the order of their names; valid until the next push.
  [[nodiscard]] std::vector<std::string_view> present() const;

 private:
  struct Member {
    std::string name;
    double last_seen = 0;
    double last_seconds = 0;
    bool present = true;
  };
  using Members = std::list<Member>;

  bool make_room(double seconds);
  void finish(Members::iterator member);
  void emit(std::string_view person, std::span<const Event> events) const;

  Crowd crowd_;
  EventSink sink_;
  // Both have the longest unseen first.
  Members present_;
  Members finished_;
  std::map<std::string_view, Members::iterator> places_;
};

}  // namespace kinarc::cli
