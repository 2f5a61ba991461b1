#include "live/event_osc.h"

#include <fmt/core.h>

namespace kinarc::cli {

std::vector<OscMessage> event_messages(const Event& event, std::string_view person) {
  const std::string who(person);
  const std::string what(event.label);
  const std::int64_t count = event.count;
  const auto channel = [&](std::string_view name, const OscMessage::Value& value) {
    return OscMessage{
        fmt::format("/kinarc/person/{}/{}/{}", osc_address_part(who), osc_address_part(what), name),
        {value}};
  };
  if (event.type == Event::Type::kProgress) {
    return {{"/kinarc/progress", {who, what, event.progress}}, channel("progress", event.progress)};
  }
  if (event.type == Event::Type::kGesture) {
    return {{"/kinarc/gesture", {who, what, count, event.score}},
            channel("count", count),
            channel("active", std::int64_t{1})};
  }
  const auto duration = static_cast<float>(event.end - event.start);
  return {{"/kinarc/end", {who, what, count, duration, event.range_degrees}},
          channel("duration", duration),
          channel("active", std::int64_t{0})};
}

}  // namespace kinarc::cli
