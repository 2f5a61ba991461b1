#include "validation/folds.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "base/fail.h"

namespace kinarc::validation {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();
/// A cut stays this far from the time that a label is due, where the labels leave room.
constexpr double kCutMarginSeconds = 0.1;
/// A split is passed over for a finer one if it leaves less of some class to train on.
constexpr double kFairTrainingShare = 1.0 / 3;

using Piece = Folds::Piece;
using ClassCounts = std::map<std::string_view, int>;

/// Pieces that go into one fold together.
struct Group {
  std::vector<Piece> pieces;
  ClassCounts performances;
  int total = 0;

  void count(const Label& label) {
    ++performances[label.name];
    ++total;
  }
};

std::span<const Label> labels_of(const Recording& recording) {
  if (!recording.labels) return {};
  return *recording.labels;
}

std::vector<Group> whole_recordings(std::span<const Recording> recordings, bool by_subject) {
  std::vector<Group> groups;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    std::size_t place = groups.size();
    if (by_subject) place = places.try_emplace(recordings[index].subject, place).first->second;
    if (place == groups.size()) groups.emplace_back();
    groups[place].pieces.push_back({index, -kForever, kForever});
    for (const Label& label : labels_of(recordings[index])) groups[place].count(label);
  }
  return groups;
}

/// Cuts one recording in the pauses between its labels. Labels that overlap stay together, unless
/// `part_overlaps`.
void add_performances(std::span<const Label> unordered, std::size_t recording, bool part_overlaps,
                      std::vector<Group>& groups) {
  std::vector<const Label*> labels;
  for (const Label& label : unordered) labels.push_back(&label);
  std::ranges::stable_sort(labels, {}, &Label::due);
  std::vector<double> next_start(labels.size() + 1, kForever);
  for (std::size_t index = labels.size(); index-- > 0;) {
    const double start = labels[index]->start.value_or(labels[index]->due());
    next_start[index] = std::min(next_start[index + 1], start);
  }

  groups.push_back({.pieces = {{recording, -kForever, kForever}}});
  double last_end = -kForever;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const double due = labels[index]->due();
    groups.back().count(*labels[index]);
    last_end = std::max(last_end, labels[index]->end.value_or(due));
    if (index + 1 == labels.size()) break;
    const double next_due = labels[index + 1]->due();
    const double margin = std::min(kCutMarginSeconds, (next_due - due) / 3);
    if (due + margin <= due || (!part_overlaps && next_start[index + 1] < last_end)) continue;
    const double middle = (last_end + next_start[index + 1]) / 2;
    const double cut = std::max(due + margin, std::min(middle, next_due - margin));
    groups.back().pieces.back().to_seconds = cut;
    groups.push_back({.pieces = {{recording, cut, kForever}}});
  }
}

std::vector<Group> performances(std::span<const Recording> recordings, bool part_overlaps) {
  std::vector<Group> groups;
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    add_performances(labels_of(recordings[index]), index, part_overlaps, groups);
  }
  return groups;
}

/// The first and last times of the recording; zeros if it has no frames.
std::pair<double, double> time_span(const Recording& recording) {
  double first = kForever;
  double last = -kForever;
  for (const Track& track : recording.tracks) {
    if (track.times.empty()) continue;
    first = std::min(first, track.times.front());
    last = std::max(last, track.times.back());
  }
  return first <= last ? std::pair(first, last) : std::pair(0.0, 0.0);
}

/// Gives each fold a like share of the background. A recording longer than a share is cut in time.
void spread_background(std::span<const Recording> recordings, std::span<const Piece> background,
                       Folds& folds) {
  double share = 0;
  for (const Piece& piece : background) {
    const auto [first, last] = time_span(recordings[piece.recording]);
    share += (last - first) / folds.count;
  }
  std::vector<double> seconds(static_cast<std::size_t>(folds.count));
  for (const Piece& piece : background) {
    const auto [first, last] = time_span(recordings[piece.recording]);
    const int parts = last - first > 1.01 * share ? folds.count : 1;
    const double length = (last - first) / parts;
    for (int part = 0; part < parts; ++part) {
      const auto emptiest = std::ranges::min_element(seconds);
      *emptiest += length;
      folds.pieces.push_back({piece.recording, part == 0 ? -kForever : first + part * length,
                              part + 1 == parts ? kForever : first + (part + 1) * length,
                              static_cast<int>(emptiest - seconds.begin())});
    }
  }
}

/// Puts each group, the largest first, into the fold that has least of its classes.
std::vector<Group> deal(std::vector<Group> groups, const ClassCounts& totals, int fold_count) {
  std::ranges::stable_sort(groups, std::greater(), &Group::total);
  std::vector<Group> hands(static_cast<std::size_t>(fold_count));
  for (const Group& group : groups) {
    const auto crowding = [&](const Group& hand) {
      double shared = 0;
      for (const auto& [name, count] : group.performances) {
        const auto held = hand.performances.find(name);
        if (held == hand.performances.end()) continue;
        const double total = totals.at(name);
        shared += (count / total) * (held->second / total);
      }
      return std::pair(shared, hand.total);
    };
    Group& hand = *std::ranges::min_element(hands, {}, crowding);
    hand.pieces.insert(hand.pieces.end(), group.pieces.begin(), group.pieces.end());
    for (const auto& [name, count] : group.performances) hand.performances[name] += count;
    hand.total += group.total;
  }
  return hands;
}

/// Nothing if some fold would leave a class less than `training_share` of its performances, or
/// none.
std::optional<Folds> split(std::span<const Recording> recordings, std::vector<Group> groups,
                           const ClassCounts& totals, int wanted, double training_share) {
  std::vector<Piece> background;
  for (const Group& group : groups) {
    if (group.total > 0) continue;
    background.insert(background.end(), group.pieces.begin(), group.pieces.end());
  }
  std::erase_if(groups, [](const Group& group) { return group.total == 0; });

  Folds folds;
  folds.count = std::min(wanted, static_cast<int>(groups.size()));
  int fold = 0;
  for (const Group& hand : deal(std::move(groups), totals, folds.count)) {
    for (const auto& [name, held] : hand.performances) {
      const int total = totals.at(name);
      if (held == total || total - held < training_share * total) return std::nullopt;
    }
    for (Piece piece : hand.pieces) {
      piece.fold = fold;
      folds.pieces.push_back(piece);
    }
    ++fold;
  }
  spread_background(recordings, background, folds);
  std::ranges::sort(folds.pieces, {}, [](const Piece& piece) {
    return std::pair(piece.recording, piece.from_seconds);
  });
  return folds;
}

ClassCounts count_classes(std::span<const Recording> recordings) {
  ClassCounts totals;
  for (const Recording& recording : recordings) {
    for (const Label& label : labels_of(recording)) ++totals[label.name];
  }
  if (totals.empty()) fail("no performance is labelled; label about five of each gesture");
  for (const auto& [name, total] : totals) {
    if (total > 1) continue;
    fail("\"{}\" has one labelled performance; a gesture needs at least two, and five are better",
         name);
  }
  return totals;
}

}  // namespace

int Folds::fold_at(std::size_t recording, double seconds) const {
  const auto after = std::ranges::upper_bound(
      pieces, std::pair(recording, seconds), {},
      [](const Piece& piece) { return std::pair(piece.recording, piece.from_seconds); });
  return std::prev(after)->fold;
}

std::string Folds::words() const {
  constexpr std::array kUnits = {"subject", "recording", "performance"};
  return fmt::format("{} folds by {}", count, kUnits.at(static_cast<std::size_t>(unit)));
}

Folds make_folds(std::span<const Recording> recordings, int wanted) {
  if (wanted < 2) fail("folds is {}; it must be 2 or more", wanted);
  const ClassCounts totals = count_classes(recordings);
  std::optional<Folds> folds;
  const auto attempt = [&](Folds::Unit unit, std::vector<Group> groups, double training_share) {
    if (folds) return;
    folds = split(recordings, std::move(groups), totals, wanted, training_share);
    if (folds) folds->unit = unit;
  };
  attempt(Folds::Unit::kSubject, whole_recordings(recordings, true), kFairTrainingShare);
  attempt(Folds::Unit::kRecording, whole_recordings(recordings, false), kFairTrainingShare);
  attempt(Folds::Unit::kPerformance, performances(recordings, false), kFairTrainingShare);
  attempt(Folds::Unit::kPerformance, performances(recordings, true), 0);
  if (!folds) {
    fail(
        "the performances of some gesture cannot be parted from one another in time; "
        "record each gesture a few more times, with a pause after each");
  }
  return *std::move(folds);
}

}  // namespace kinarc::validation
