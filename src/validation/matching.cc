#include "validation/matching.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string_view>

namespace kinarc::validation {
namespace {

bool segments_agree(const Detection& detection, const Label& label, Rule rule) {
  if (!label.start || !label.end) return false;
  const double start = *label.start;
  const double end = *label.end;
  const double shared = std::min(detection.end, end) - std::max(detection.start, start);
  if (rule == Rule::kMad) return 2 * shared > end - start;
  return 2 * shared >= std::max(detection.end, end) - std::min(detection.start, start);
}

}  // namespace

bool allows(Rule rule, const Detection& detection, const Label& label, double tolerance_seconds) {
  if (!label.person.empty() && label.person != detection.person) return false;
  if (rule == Rule::kOverlap || rule == Rule::kMad) return segments_agree(detection, label, rule);
  if (std::abs(detection.time - label.due()) <= tolerance_seconds) return true;
  return rule == Rule::kDeadline && label.start && *label.start <= detection.time &&
         detection.time <= label.due();
}

std::vector<std::optional<std::size_t>> match(std::span<const Detection> detections,
                                              std::span<const Label> labels, Rule rule,
                                              double tolerance_seconds) {
  // Labels come in any order; "first" means the one that is due first.
  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return labels[index].due(); });
  std::map<std::string_view, std::vector<std::size_t>> free_labels;
  for (const std::size_t index : order) free_labels[labels[index].name].push_back(index);

  std::vector<std::optional<std::size_t>> taken;
  taken.reserve(detections.size());
  for (const Detection& detection : detections) {
    std::vector<std::size_t>& candidates = free_labels[detection.label];
    const auto found = std::ranges::find_if(candidates, [&](std::size_t index) {
      return allows(rule, detection, labels[index], tolerance_seconds);
    });
    taken.emplace_back();
    if (found == candidates.end()) continue;
    taken.back() = *found;
    candidates.erase(found);
  }
  return taken;
}

}  // namespace kinarc::validation
