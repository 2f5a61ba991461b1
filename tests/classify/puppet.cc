#include "classify/puppet.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/random.h"
#include "body/skeleton.h"

namespace kinarc::puppet {
namespace {

using Eigen::Vector3f;

/// Hangs a limb from its root, swung by angles forwards (towards the camera) and to the right.
void hang(body::Skeleton& joints, int root, float bone, float forwards, float sideways) {
  const Vector3f along(std::sin(sideways), -std::cos(sideways) * std::cos(forwards),
                       -std::sin(forwards));
  joints.col(root + 1) = joints.col(root) + bone * along;
  joints.col(root + 2) = joints.col(root) + 2 * bone * along;
  joints.col(root + 3) = joints.col(root) + 2.3F * bone * along;
}

body::Skeleton stance(std::size_t move, float swing) {
  const auto when = [&](std::size_t wanted) { return move == wanted ? swing : 0.0F; };
  body::Skeleton joints = body::Skeleton::Zero();
  joints.row(1).head<4>() << 0, 0.25F, 0.5F, 0.7F;
  joints.col(body::kLeftShoulder) << -0.19F, 0.47F, 0;
  joints.col(body::kRightShoulder) << 0.19F, 0.47F, 0;
  joints.col(body::kLeftHip) << -0.1F, -0.05F, 0;
  joints.col(body::kRightHip) << 0.1F, -0.05F, 0;
  hang(joints, body::kLeftShoulder, 0.27F, when(0), -when(2));
  hang(joints, body::kRightShoulder, 0.27F, when(1), when(2));
  hang(joints, body::kLeftHip, 0.4F, 0, 0);
  hang(joints, body::kRightHip, 0.4F, when(3) / 2, 0);
  return joints;
}

class MemoryDepth final : public DepthReader {
 public:
  explicit MemoryDepth(std::shared_ptr<const std::vector<std::uint16_t>> values)
      : values_(std::move(values)) {}

  [[nodiscard]] Shape shape() const override {
    return {values_->size() / (kFrame.rows * kFrame.columns), kFrame.rows, kFrame.columns};
  }
  void read(std::size_t frame, std::span<std::uint16_t> millimetres) override {
    std::copy_n(&values_->at(frame * millimetres.size()), millimetres.size(), millimetres.begin());
  }

 private:
  std::shared_ptr<const std::vector<std::uint16_t>> values_;
};

void draw_ball(const Point& centre, std::span<std::uint16_t> image) {
  const auto column = static_cast<int>(kCamera.cx + kCamera.fx * centre.x / centre.z);
  const auto row = static_cast<int>(kCamera.cy - kCamera.fy * centre.y / centre.z);
  const auto radius = static_cast<int>(kCamera.fx * 0.13F / centre.z);
  for (int i = std::max(row - radius, 0); i <= std::min<int>(row + radius, kFrame.rows - 1); ++i) {
    const int last = std::min<int>(column + radius, kFrame.columns - 1);
    for (int j = std::max(column - radius, 0); j <= last; ++j) {
      const int away = (i - row) * (i - row) + (j - column) * (j - column);
      const auto depth = static_cast<std::uint16_t>(static_cast<int>(1000 * centre.z) - 60 + away);
      std::uint16_t& pixel = image[i * kFrame.columns + j];
      if (away <= radius * radius && (pixel == 0 || depth < pixel)) pixel = depth;
    }
  }
}

}  // namespace

Clip perform(std::size_t move, int take, double rate_hz) {
  Random random(take, move);
  const float size = random.uniform(0.85F, 1.15F);
  const float seconds = random.uniform(0.8F, 1.2F);
  const float reach = random.uniform(1.2F, 1.6F);
  const Vector3f place(random.uniform(-0.2F, 0.2F), 0, random.uniform(2.4F, 2.8F));
  Clip clip{.rig = {.joints = {body::kJointNames.begin(), body::kJointNames.end()}}};
  for (int frame = 0; frame <= seconds * rate_hz; ++frame) {
    clip.track.times.push_back(frame / rate_hz);
    const auto phase = static_cast<float>(frame / rate_hz) / seconds;
    const body::Skeleton joints =
        (size * stance(move, reach * std::sin(std::numbers::pi_v<float> * phase))).colwise() +
        place;
    for (const auto joint : joints.colwise()) {
      clip.track.points.push_back({joint.x() + random.normal(0.004F),
                                   joint.y() + random.normal(0.004F),
                                   joint.z() + random.normal(0.004F)});
    }
  }
  return clip;
}

std::vector<std::uint16_t> render(const Clip& clip, std::uint16_t wall) {
  constexpr std::size_t kPixels = kFrame.rows * kFrame.columns;
  std::vector<std::uint16_t> video(clip.track.times.size() * kPixels, wall);
  for (std::size_t frame = 0; frame < clip.track.times.size(); ++frame) {
    for (const Point& joint : clip.track.frame(frame)) {
      draw_ball(joint, std::span(video).subspan(frame * kPixels, kPixels));
    }
  }
  return video;
}

void attach_depth(Clip& clip, std::vector<std::uint16_t> millimetres) {
  const auto shared = std::make_shared<const std::vector<std::uint16_t>>(std::move(millimetres));
  clip.depth =
      Depth{.open = [shared] { return std::make_unique<MemoryDepth>(shared); }, .camera = kCamera};
}

void keep_joints(Clip& clip, const std::function<bool(const std::string&)>& keep) {
  std::vector<std::string>& names = clip.rig.joints;
  std::vector<Point> points;
  for (std::size_t i = 0; i < clip.track.points.size(); ++i) {
    if (keep(names[i % names.size()])) points.push_back(clip.track.points[i]);
  }
  clip.track.points = std::move(points);
  std::erase_if(names, std::not_fn(keep));
}

bool is_arm_joint(const std::string& name) {
  return name.ends_with("shoulder") || name.ends_with("elbow") || name.ends_with("wrist");
}

std::vector<ClipSource> clip_set(std::size_t moves, int first, int count,
                                 const std::function<void(Clip&)>& change, double rate_hz) {
  std::vector<ClipSource> clips;
  for (int take = first; take < first + count; ++take) {
    for (std::size_t move = 0; move < moves; ++move) {
      Clip clip = perform(move, take, rate_hz);
      if (change) change(clip);
      clips.push_back({.name = "clip " + std::to_string(clips.size()),
                       .label = kMoves.at(move),
                       .subject = std::to_string(take),
                       .load = [clip] { return clip; }});
    }
  }
  return clips;
}

}  // namespace kinarc::puppet
