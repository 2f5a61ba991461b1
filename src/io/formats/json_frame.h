#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/formats/json_text.h"
#include "io/formats/unnamed.h"
#include "io/times.h"

namespace kinarc::io {

struct JsonBody {
  std::optional<std::string> person;
  std::vector<std::string> names;  ///< Empty if the joints are only in order.
  std::vector<JointValues> joints;
  bool has_z = false;
  bool z_unnamed = false;  ///< A third value with no name may be a confidence.
};

/// One frame of JSON, in any of the shapes that docs/formats.md lists.
struct JsonFrame {
  std::optional<Moment> time;
  std::optional<TimeUnit> time_unit;
  std::optional<double> number;
  std::optional<std::string> label;
  std::vector<JsonBody> bodies;
  bool crowd = false;  ///< Its shape allows for several people.
  /// The tracker whose own keys it uses: "openpose", "azure" or "coco"; else empty.
  std::string_view tracker;
  double place = 0;  ///< How many frames came before.
  std::size_t line = 0;
};

JsonFrame parse_json_frame(const Json& json, const Input& input, const ReadOptions& options);

}  // namespace kinarc::io
