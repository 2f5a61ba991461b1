#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "synthetic/figure.h"

namespace kinarc::synthetic {

/// A posture to reach. Channels that it does not name stay as they are.
struct Key {
  enum class Mark : std::uint8_t {
    kNone,
    kPoint,  ///< The gesture is recognisable on reaching this key.
    kEnd,    ///< The gesture ends here; otherwise it ends back at rest.
  };

  float seconds = 0;
  std::vector<std::pair<Channel, float>> targets;
  Mark mark = Mark::kNone;
};

/// A movement from rest, and back to it.
struct Move {
  std::string name;
  std::vector<Key> keys;
  float return_seconds = 0.5F;
};

const std::vector<Move>& gesture_moves();

/// Things that people do which are no gesture.
const std::vector<Move>& unrelated_moves();

}  // namespace kinarc::synthetic
