#pragma once

#include <optional>
#include <vector>

#include "detect/arcnet/perception.h"
#include "detect/stream.h"

namespace kinarc::arcnet {

/// What training found out about one class.
struct ClassRule {
  float threshold = 0.5F;    ///< On Belief::score.
  float ripe_share = 0.35F;  ///< It is due when this share of the belief says that it has arrived.
  float length = 0;          ///< The arc of a short performance.
  float ticks = 0;           ///< Of a usual performance.
  /// It goes on for as long as the performer likes, as waving does, so the next performance can
  /// only come after a break.
  bool sustained = false;
};

/// Turns beliefs into verdicts: one gesture and one end for each performance.
class Trigger {
 public:
  explicit Trigger(std::vector<ClassRule> rules);

  stream::Verdict step(const Perception& perception);
  void restart();

 private:
  /// What has happened since a class was last reported.
  struct Since {
    float length = 1e9F;
    float ticks = 1e9F;
    float approach = 0;  ///< Ticks of belief in an approach, since any class was reported.
    int quiet_ticks = 0;
    bool over = true;        ///< That performance has ended.
    bool came_round = true;  ///< Belief has left the phases that follow the firing tick.
  };

  void follow(int gesture, const Perception& perception, stream::Verdict& verdict);
  [[nodiscard]] bool due(int gesture, const Perception& perception) const;
  [[nodiscard]] bool may_be_new(int gesture, const Perception& perception) const;
  void report(int gesture, const Perception& perception, stream::Verdict& verdict);
  void track_progress(const Perception& perception, const stream::Verdict& verdict);

  std::vector<ClassRule> rules_;
  std::vector<Since> since_;
  std::optional<int> last_reported_;
  std::optional<stream::Verdict::UnderWay> under_way_;
};

}  // namespace kinarc::arcnet
