// MSR Action3D's skeleton3D files: twenty lines of `x y z confidence` for each frame.

#include <array>

#include "io/formats.h"
#include "io/text.h"

namespace kinarc::io {
namespace {

/// For each of the file's joints, its number in Kinect v1's order.
constexpr std::array<std::size_t, 20> kAction3dOrder = {4,  8, 2,  1,  12, 16, 0,  5,  9,  6,
                                                        10, 7, 11, 13, 17, 14, 18, 15, 19, 3};

bool is_action3d(Input& input) {
  return lower(path_to_utf8(input.path().filename())).ends_with("_skeleton3d.txt");
}

class Action3dSource final : public Source {
 public:
  Action3dSource(Input& input, const ReadOptions& /*options*/) : input_(input) {
    layout_.joints = numbered_joints(kAction3dOrder.size());
    layout_.rig = "kinect1";
    layout_.time_unit = TimeUnit::kFrames;
    layout_.rate_hz = 15;
    layout_.subject = word_after("s", input.path());
  }

  // The confidence is not used: it is 0 for the trunk's joints, which are nevertheless sound.
  bool read(RawFrame& frame) override {
    for (const std::size_t joint : kAction3dOrder) {
      const auto line = input_.filled_line();
      if (!line && joint == kAction3dOrder.front()) return false;
      if (!line) input_.fail("the file ends inside a frame; copy it again");
      std::array<double, 4> values{};
      input_.numbers(*line, values);
      frame.points[joint] = make_point(input_, values[0], values[1], values[2]);
    }
    frame.time = {frames_++};
    return true;
  }

 private:
  Input& input_;
  double frames_ = 0;
};

}  // namespace

extern const Format kAction3dFormat = {"MSR Action3D", "_skeleton3d.txt", is_action3d,
                                       open_as<Action3dSource>};

}  // namespace kinarc::io
