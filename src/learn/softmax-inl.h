// Included once for each instruction set, as Highway prescribes.
#if defined(KINARC_LEARN_SOFTMAX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KINARC_LEARN_SOFTMAX_INL_H
#undef KINARC_LEARN_SOFTMAX_INL_H
#else
#define KINARC_LEARN_SOFTMAX_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace kinarc::learn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Floats());

/// Turns the first `states` of a row of `width` logits into probabilities, and the rest into zeros.
inline void softmax(float* row, std::size_t states, std::size_t width) {
  const Floats d;
  std::fill(row + states, row + width, -1e30F);
  auto highest = hn::LoadU(d, row);
  for (std::size_t i = kLanes; i < width; i += kLanes)
    highest = hn::Max(highest, hn::LoadU(d, row + i));
  highest = hn::MaxOfLanes(d, highest);
  auto sum = hn::Zero(d);
  for (std::size_t i = 0; i < width; i += kLanes) {
    // The floor keeps subnormal numbers, which are slow, out of all that follows.
    const auto power =
        hn::Exp(d, hn::Max(hn::Sub(hn::LoadU(d, row + i), highest), hn::Set(d, -25)));
    hn::StoreU(power, d, row + i);
    sum = hn::Add(sum, power);
  }
  const auto scale = hn::Div(hn::Set(d, 1), hn::SumOfLanes(d, sum));
  for (std::size_t i = 0; i < width; i += kLanes) {
    hn::StoreU(hn::Mul(hn::LoadU(d, row + i), scale), d, row + i);
  }
  std::fill(row + states, row + width, 0.0F);
}

}  // namespace kinarc::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
