#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace kinarc::cudi3d {

/// The precocity and confusion matrices, and equation 8.
class ThresholdMatrix {
 public:
  ThresholdMatrix(std::size_t classifiers, std::size_t classes);

  /// Takes the highest value of each entry of one classifier's histogram, over one held-out
  /// performance of `gesture`. An entry of zero was never predicted.
  void add(std::size_t classifier, std::size_t gesture, std::span<const float> peaks);

  /// Classifiers × classes; kUnreachable where the classifier never predicted the class rightly.
  [[nodiscard]] std::vector<float> thresholds() const;

 private:
  struct Mean {
    float value = 0;
    float count = 0;
  };

  std::size_t classes_;
  std::vector<Mean> precocity_;
  std::vector<Mean> confusion_;
};

}  // namespace kinarc::cudi3d
