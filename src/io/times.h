#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/table.h"
#include "kinarc/io.h"

namespace kinarc::io {

/// How many of a unit make a second. Not for frames.
double per_second(TimeUnit unit);
std::string_view unit_name(TimeUnit unit);
std::optional<TimeUnit> unit_named(std::string_view word);

/// A column's name, parted into what it measures and the unit: `Start Time (ms)` is "starttime" in
/// milliseconds.
struct Heading {
  std::string key;
  std::optional<TimeUnit> unit;
};
Heading parse_heading(std::string_view name);

/// The one unit in which `step` is a tracker's time between frames, if there is one.
std::optional<TimeUnit> unit_for_step(double step);

/// `MM:SS.f` or `HH:MM:SS.f` as seconds, or an ISO 8601 date and time as seconds since 1970.
std::optional<double> parse_clock(std::string_view text);

/// A time as a file gives it.
struct Moment {
  double value = 0;
  bool on_clock = false;  ///< It was written as a clock time, so the value is in seconds.
};

/// Nothing if the cell is empty. Fails if it is neither a number nor a clock time.
std::optional<Moment> read_moment(const Table& table, std::size_t column);

}  // namespace kinarc::io
