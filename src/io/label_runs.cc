#include "io/label_runs.h"

#include <algorithm>

#include "io/text.h"

namespace kinarc::io {

void LabelRuns::add(const std::string& person, const std::string& name, double seconds,
                    std::size_t line) {
  const auto open = open_.find(person);
  if (open != open_.end() && runs_[open->second].name == name) {
    runs_[open->second].end = seconds;
    return;
  }
  open_[person] = runs_.size();
  runs_.push_back({name, person, seconds, seconds, line});
}

std::vector<Label> LabelRuns::finish(const Timeline& timeline, const std::string& file) const {
  // Where no cell is empty, 0 is how numbered classes write "no gesture".
  const bool zero_is_class =
      std::ranges::any_of(runs_, [](const Run& r) { return r.name.empty(); });
  const ReadOptions in_seconds;
  LabelList labels(timeline, in_seconds);
  for (const Run& run : runs_) {
    const std::string name = lower(run.name);
    if (is_one_of(name, {"", "none", "background", "idle", "nan", "null", "-", "-1"}) ||
        (!zero_is_class && parse_number(name) == 0)) {
      continue;
    }
    LabelList::Entry entry{run.name};
    (run.start == run.end ? entry.point : entry.start) = {{run.start}};
    if (entry.start) entry.end = {{run.end}};
    if (timeline.people.size() > 1) entry.person = run.person;
    labels.add(entry, fmt::format("{}, line {}", file, run.line));
  }
  return labels.take();
}

}  // namespace kinarc::io
