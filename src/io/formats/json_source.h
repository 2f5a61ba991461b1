#pragma once

#include <memory>
#include <optional>

#include "io/formats/json_frame.h"
#include "io/source.h"

namespace kinarc::io {

/// Where frames of JSON come from: a file's list, its lines, or a folder's files.
class JsonFeed {
 public:
  virtual ~JsonFeed() = default;

  /// What the file says outside its frames: joints' names, rate and aspect.
  virtual void describe(Layout& /*layout*/) const {}
  virtual std::optional<JsonFrame> next() = 0;
};

std::unique_ptr<Source> open_json_feed(Input& input, std::unique_ptr<JsonFeed> feed,
                                       const ReadOptions& options);

}  // namespace kinarc::io
