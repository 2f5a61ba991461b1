// What a frame costs in a method's live detector, and whether memory grows.
// Usage: frame_bench METHOD [FRAMES [CLASSES]]

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>

#include "cudi3d/mime.h"
#include "kinarc/detector.h"
#include "kinarc/train.h"

namespace {

/// Linux only. The peak would not do: training's is higher than anything that follows.
long resident_kilobytes() {
  std::ifstream status("/proc/self/status");
  long kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmRSS:") status >> kilobytes;
  }
  return kilobytes;
}

}  // namespace

int main(int count, char** arguments) {
  const long frames = count > 2 ? std::max(std::strtol(arguments[2], nullptr, 10), 1L) : 200'000;
  const long classes = count > 3 ? std::clamp(std::strtol(arguments[3], nullptr, 10), 1L, 64L) : 12;
  const kinarc::test::Mime mime{.classes = static_cast<int>(classes)};
  const kinarc::Model model =
      kinarc::train(mime.troupe(), {.method = count > 1 ? arguments[1] : "arcnet"}).model;
  const kinarc::Recording recording = mime.record(9);
  const kinarc::Track& track = recording.tracks[0];
  kinarc::Detector detector(model, recording.rig);

  long frame = 0;
  std::size_t events = 0;
  const auto run = [&](long stop) {
    for (; frame < stop; ++frame) {
      const auto joints = track.frame(frame % track.times.size());
      events += detector.push(static_cast<double>(frame) / 30, joints).size();
    }
    return resident_kilobytes();
  };

  constexpr long kWarmUp = 1000;
  run(kWarmUp);
  const std::clock_t began = std::clock();
  const long before = resident_kilobytes();
  const long after = run(kWarmUp + frames);
  const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  fmt::print("frames={} events={} us_per_frame={:.2f} grown_kb={}\n", frames, events,
             1e6 * seconds / static_cast<double>(frames), after - before);
}
