#include "synthetic/moves.h"

namespace kinarc::synthetic {
namespace {

constexpr Key::Mark kPoint = Key::Mark::kPoint;
constexpr Key::Mark kEnd = Key::Mark::kEnd;

Channel other_side(Channel channel) {
  if (channel >= 2 * kSideChannels) return channel;
  return static_cast<Channel>((channel + kSideChannels) % (2 * kSideChannels));
}

Move mirror_image(Move move, std::string name) {
  move.name = std::move(name);
  for (Key& key : move.keys) {
    for (auto& [channel, value] : key.targets) {
      channel = other_side(channel);
      if (channel == kLean) value = -value;
    }
  }
  return move;
}

Move on_both_sides(Move move) {
  for (Key& key : move.keys) {
    for (const auto& [channel, value] : std::vector(key.targets)) {
      if (other_side(channel) != channel) key.targets.emplace_back(other_side(channel), value);
    }
  }
  return move;
}

Key stride(bool right, float forward, Key::Mark mark = Key::Mark::kNone) {
  const float lead = right ? 1 : -1;
  return {0.55F,
          {{kHip, 24 * lead},
           {kLeftHip, -24 * lead},
           {kKnee, 20 - (12 * lead)},
           {kLeftKnee, 20 + (12 * lead)},
           {kRaise, -20 * lead},
           {kLeftRaise, 20 * lead},
           {kForward, forward}},
          mark};
}

std::vector<Move> make_gesture_moves() {
  const Move punch = {"punch_right",
                      {{0.25F, {{kRaise, 15}, {kElbow, 115}}},
                       {0.18F, {{kRaise, 88}, {kElbow, 0}}, kPoint},
                       {0.2F, {{kRaise, 25}, {kElbow, 100}}}},
                      0.3F};
  return {
      punch,
      mirror_image(punch, "punch_left"),
      {"wave",
       {{0.5F, {{kRaise, 85}, {kSwing, 20}, {kElbow, 70}}},
        {0.28F, {{kTwist, 35}}},
        {0.28F, {{kTwist, -30}}},
        {0.28F, {{kTwist, 35}}, kPoint},
        {0.28F, {{kTwist, -30}}},
        {0.28F, {{kTwist, 35}}}}},
      {"kick",
       {{0.25F, {{kHip, 35}, {kKnee, 80}}}, {0.2F, {{kHip, 70}, {kKnee, 8}, {kBow, -10}}, kPoint}},
       0.45F},
      {"bow", {{1.5F, {{kBow, 60}, {kRaise, 30}, {kLeftRaise, 30}}, kPoint}, {0.4F, {}}}, 1.5F},
      on_both_sides(
          {"t_pose", {{0.6F, {{kRaise, 82}, {kSwing, 90}}}, {0.4F, {}, kPoint}, {1.4F, {}}}, 0.6F}),
      on_both_sides({"jump",
                     {{0.35F, {{kHip, 45}, {kKnee, 80}, {kBow, 25}, {kRaise, -25}}},
                      {0.3F, {{kHip, 0}, {kKnee, 5}, {kBow, 0}, {kRaise, 50}, {kLift, 32}}, kPoint},
                      {0.27F, {{kHip, 25}, {kKnee, 45}, {kRaise, 10}, {kLift, 0}}}},
                     0.3F}),
      on_both_sides({"sit",
                     {{1.0F, {{kHip, 85}, {kKnee, 85}, {kBow, 30}, {kRaise, 35}}, kPoint},
                      {0.5F, {{kBow, 0}, {kRaise, 15}, {kElbow, 45}}, kEnd},
                      {1.5F, {}}},
                     1.1F}),
      on_both_sides(
          {"fall",
           {{0.7F, {{kTopple, 80}, {kKnee, 35}, {kRaise, 70}, {kElbow, 80}}, kPoint},
            {0.3F, {{kKnee, 10}}, kEnd},
            {1.5F, {}},
            {1.5F, {{kTopple, 20}, {kHip, 80}, {kKnee, 110}, {kRaise, 30}, {kElbow, 10}}}},
           1.2F}),
      {"walk",
       {stride(true, 25), stride(false, 65, kPoint), stride(true, 105), stride(false, 145)},
       0.4F},
  };
}

std::vector<Move> make_unrelated_moves() {
  std::vector<Move> moves = {
      {"scratch", {{0.8F, {{kRaise, 45}, {kElbow, 135}, {kTwist, -25}}}, {0.9F, {}}}, 0.8F},
      {"watch", {{0.7F, {{kRaise, 25}, {kElbow, 85}, {kTwist, -65}, {kBow, 8}}}, {1, {}}}, 0.7F},
      {"shift", {{0.9F, {{kLean, 10}, {kHip, 10}, {kKnee, 22}}}, {1.2F, {}}}, 0.9F},
      {"point", {{0.9F, {{kRaise, 45}, {kSwing, 70}}}, {0.5F, {}}}, 0.9F},
      on_both_sides({"fold", {{0.8F, {{kRaise, 18}, {kElbow, 95}, {kTwist, -75}}}, {1.5F, {}}}}),
      on_both_sides({"shrug", {{0.5F, {{kElbow, 70}, {kTwist, 40}}}, {0.3F, {}}}}),
  };
  for (const Move& move : std::vector(moves)) moves.push_back(mirror_image(move, move.name));
  return moves;
}

}  // namespace

const std::vector<Move>& gesture_moves() {
  static const std::vector<Move> moves = make_gesture_moves();
  return moves;
}

const std::vector<Move>& unrelated_moves() {
  static const std::vector<Move> moves = make_unrelated_moves();
  return moves;
}

}  // namespace kinarc::synthetic
