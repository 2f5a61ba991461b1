#pragma once

#include <string_view>
#include <vector>

#include "kinarc/detector.h"
#include "live/osc.h"

namespace kinarc::cli {

/// One message with the whole event, then channels of one number each, whose addresses name the
/// person and the gesture, for receivers that take no text. docs/live.md lists them.
std::vector<OscMessage> event_messages(const Event& event, std::string_view person);

}  // namespace kinarc::cli
