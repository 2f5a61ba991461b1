#pragma once

#include <cstddef>
#include <vector>

namespace kinarc::learn {

/// A fully connected layer. Every layer of a network but the last is followed by a ReLU.
struct Layer {
  /// Every layer's outputs are a multiple of this, which is the widest vector of floats.
  static constexpr std::size_t kWidthStep = 16;

  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::vector<float> weights;  ///< Inputs × outputs.
  std::vector<float> biases;
};

/// A network's outputs are a logit for each state, then one number, then padding.
constexpr std::size_t outputs_for(std::size_t states) {
  return (states / Layer::kWidthStep + 1) * Layer::kWidthStep;
}

}  // namespace kinarc::learn
