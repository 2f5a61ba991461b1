// The speed of the clip methods on a filmed stick figure. clips_rivals.py runs it beside the
// rivals. Usage: clips_bench depth THREADS | clips_bench elastic TRAINING_CLIPS

#include "kinarc/clips.h"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <string_view>

#include "base/parallel.h"
#include "classify/jisa/joint_features.h"
#include "classify/puppet.h"
#include "model/model_file.h"

namespace {

using namespace kinarc;  // NOLINT(google-build-using-namespace)

/// A clip of `frames` frames at `rate_hz`.
Clip clip_of(int take, std::size_t frames, double rate_hz) {
  Clip clip = puppet::perform(take % 4, take, 1.3 * static_cast<double>(frames));
  clip.track.times.resize(frames);
  clip.track.points.resize(frames * clip.rig.joints.size());
  for (std::size_t frame = 0; frame < frames; ++frame) {
    clip.track.times[frame] = static_cast<double>(frame) / rate_hz;
  }
  return clip;
}

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void time_depth(int threads) {
  constexpr std::size_t kFrames = 40;
  constexpr std::size_t kClips = 60;
  std::vector<ClipSource> clips;
  for (int take = 0; take < 2; ++take) {
    Clip clip = clip_of(take, 12, 15);
    puppet::attach_depth(clip, puppet::render(clip));
    clips.push_back({.label = std::to_string(take), .load = [clip] { return clip; }});
  }
  const Archive archive = decode_model(train_clips(clips, {.method = "jisa"}).to_bytes());
  const classify::jisa::Vocabulary vocabulary(archive);
  Clip clip = clip_of(2, kFrames, 15);
  puppet::attach_depth(clip, puppet::render(clip));

  const double worked = processor_seconds();
  const auto began = std::chrono::steady_clock::now();
  with_threads(threads, [&] {
    parallel_for(kClips, [&](std::size_t) {
      classify::jisa::joint_features(clip, archive.integers("joints"), vocabulary);
    });
  });
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
  fmt::print("frames_per_processor_second={:.0f} frames_per_second={:.0f}\n",
             kClips * kFrames / (processor_seconds() - worked), kClips * kFrames / seconds.count());
}

void time_elastic(int count) {
  constexpr int kAnswers = 2000;
  std::vector<ClipSource> clips;
  for (int take = 0; take < count; ++take) {
    clips.push_back(
        {.label = std::to_string(take % 20), .load = [take] { return clip_of(take, 80, 30); }});
  }
  const double began = processor_seconds();
  const ClipModel model = train_clips(clips, {}, {.threads = 1});
  const double trained = processor_seconds();
  const Clip clip = clip_of(count, 80, 30);
  float scores = 0;
  for (int i = 0; i < kAnswers; ++i) scores += model.classify(clip).front().score;
  fmt::print("train_s={:.2f} us_per_clip={:.0f} score={:.2f}\n", trained - began,
             1e6 * (processor_seconds() - trained) / kAnswers, scores / kAnswers);
}

}  // namespace

int main(int count, char** arguments) {
  const int number = count == 3 ? static_cast<int>(std::strtol(arguments[2], nullptr, 10)) : 0;
  if (number < 1) return 2;
  (std::string_view(arguments[1]) == "depth" ? time_depth : time_elastic)(number);
}
