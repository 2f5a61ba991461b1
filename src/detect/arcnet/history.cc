#include "detect/arcnet/history.h"

#include <algorithm>
#include <cmath>

namespace kinarc::arcnet {
namespace {

constexpr float kSmoothing = 0.7F;
// In limb lengths.
constexpr float kRope = 0.06F;
constexpr float kJitter = 0.02F;

constexpr float kBriefTicks = 10;
constexpr float kLongTicks = 33;
constexpr float kActivityScale = 2;

using Block = History::Block;

constexpr std::array<float, History::kArcLags> kArcsBack = {0.2F, 0.5F, 0.85F, 1.4F,
                                                            2.1F, 3.1F, 4.5F,  6.3F};
constexpr std::array<int, History::kTimeLags> kTicksBack = {3, 6, 10, 16, 24, 34, 48, 67};

constexpr int kTravelAt = 3 * body::kTravel;
constexpr int kSpareAt = History::kBlockSize - 1;

/// How much each coordinate counts towards arc length.
Block arc_weights() {
  Block weights = Block::Zero();
  weights.head<3 * body::kLimbCount>().setOnes();
  weights.segment<3>(3 * body::kTorso).setOnes();
  return weights;
}

}  // namespace

History::History(body::Parts parts) : parts_(parts), poses_(kTicks), arcs_(kTicks) {}

Block History::visible(const body::Pose& pose) {
  seen_ = pose.seen & parts_;
  Block block;
  block[kSpareAt] = 0;
  Eigen::Map<body::Pose::Vectors> vectors(block.data());
  vectors = pose.vectors;
  if (seen_ == body::kAllParts) return block;
  for (int v = 0; v < body::kVectorCount; ++v) {
    // An arm that is lost holds its place, because dropping it would look like a gesture.
    if (((seen_ | body::kArms) & body::kVectors[v].part) != 0) continue;
    vectors.col(v) = Eigen::Vector3f(body::kVectors[v].rest.data());
  }
  if ((seen_ & body::kDepth) == 0) vectors.row(2).setZero();
  return block;
}

void History::push(const body::Pose& pose) {
  static const Block kArcWeights = arc_weights();
  Block block = visible(pose);
  double arc = 0;
  if (ticks_ == 0) {
    anchor_ = block;
    brief_activity_ = long_activity_ = Block::Zero();
  } else {
    const Block& last = pose_ago(0);
    const Eigen::Array3f travelled = last.segment<3>(kTravelAt) + block.segment<3>(kTravelAt);
    block = last + kSmoothing * (block - last);
    block.segment<3>(kTravelAt) = travelled;
    // The arc is the path of an anchor dragged on a short rope, which noise leaves slack.
    const Block pull = block - anchor_;
    const float distance = std::sqrt((pull.square() * kArcWeights).sum());
    const float dragged = std::max(distance - kRope, 0.0F);
    if (dragged > 0) anchor_ += pull * (dragged / distance);
    arc = arcs_[place(0)] + dragged;
    follow_activity(block);
  }
  // The count only has to keep its place in the ring, so it need never overflow.
  ticks_ = ticks_ == 2 * kTicks ? kTicks + 1 : ticks_ + 1;
  poses_[place(0)] = block;
  arcs_[place(0)] = arc;
}

void History::follow_activity(const Block& newest) {
  Block change = (newest - pose_ago(std::min(2, size() - 1))).abs();
  // The speed over the floor, whichever way the person faces.
  change[kSpareAt] = Eigen::Vector2f(change[kTravelAt], change[kTravelAt + 2]).norm();
  // Never quite zero, or the averages would decay into subnormal numbers, which are slow.
  change = (change - kJitter).max(1e-6F);
  brief_activity_ += (change - brief_activity_) / kBriefTicks;
  long_activity_ += (change - long_activity_) / kLongTicks;
}

float History::ticks_for_arc(float arc) const {
  const double wanted = arcs_[place(0)] - arc;
  const int oldest = size() - 1;
  int ago = 0;  // The most ticks that cover less than the arc.
  for (int step = kTicks / 2; step > 0; step /= 2) {
    const int further = std::min(ago + step, oldest);
    ago = arcs_[place(further)] > wanted ? further : ago;
  }
  if (ago == oldest) return static_cast<float>(ago);
  const double later = arcs_[place(ago)];
  return static_cast<float>(ago + (later - wanted) / (later - arcs_[place(ago + 1)]));
}

void History::features(std::span<float, kFeatures> out) const {
  Eigen::Map<Eigen::Array<float, kBlockSize, kBlocks>> blocks(out.data());
  const Block& now = pose_ago(0);
  const int oldest = size() - 1;
  blocks.col(0) = now;
  // Where the person stands means nothing, so its place tells what the tracker cannot see.
  for (int at = kTravelAt;
       const body::Parts part : {body::kLegs, body::kHeadPart, body::kTravelPart, body::kDepth}) {
    blocks(at++, 0) = (parts_ & ~seen_ & part) != 0 ? 1 : 0;
  }
  int column = 1;
  for (const float arc : kArcsBack) {
    const float ticks = ticks_for_arc(arc);
    const int whole = static_cast<int>(ticks);
    const Block& later = pose_ago(whole);
    const Block& earlier = pose_ago(std::min(whole + 1, oldest));
    blocks.col(column) = later + (ticks - static_cast<float>(whole)) * (earlier - later) - now;
    blocks(kSpareAt, column++) = std::log(1 + ticks);
  }
  for (const int ticks : kTicksBack) {
    const int ago = std::min(ticks, oldest);
    blocks.col(column) = pose_ago(ago) - now;
    blocks(kSpareAt, column++) = std::sqrt(arc_since(ago));
  }
  blocks.col(column++) = kActivityScale * (brief_activity_ + 0.003F).sqrt();
  blocks.col(column++) = kActivityScale * (long_activity_ + 0.003F).sqrt();
  // Over many seconds, travel would dwarf everything else.
  auto travel = blocks.block<3, kArcLags + kTimeLags>(kTravelAt, 1);
  travel = travel / (1 + travel.abs());
}

}  // namespace kinarc::arcnet
