#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/labels.h"

namespace kinarc::io {

/// Makes labels from a recording's label column: each run of one name is one performance.
class LabelRuns {
 public:
  /// `line` is for messages.
  void add(const std::string& person, const std::string& name, double seconds, std::size_t line);
  /// `file` is for messages.
  [[nodiscard]] std::vector<Label> finish(const Timeline& timeline, const std::string& file) const;

 private:
  struct Run {
    std::string name;
    std::string person;
    double start;
    double end;
    std::size_t line;
  };

  std::vector<Run> runs_;
  std::map<std::string, std::size_t> open_;  ///< By person.
};

}  // namespace kinarc::io
