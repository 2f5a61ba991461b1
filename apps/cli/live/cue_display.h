#pragma once

#include <string>
#include <string_view>

#include "frame/console.h"
#include "live/prompter.h"

namespace kinarc::cli {

/// The text in block letters, as large as fits. Empty if it does not fit, or has a character other
/// than an ASCII letter, a digit, a space, `_` or `-`.
std::string big_letters(std::string_view text, TerminalSize room);

/// A screen for someone who stands metres away.
std::string cue_screen(const Cue& cue, double seconds_left, TerminalSize room);

std::string cue_json(const Cue& cue);

/// Rings the terminal's bell, and has `say` or `espeak-ng` speak the cue if either is installed.
void sound_cue(const Cue& cue);

}  // namespace kinarc::cli
