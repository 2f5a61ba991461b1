#include "learn/ensemble.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/ensemble.cc"
#include <hwy/foreach_target.h>
#include "learn/softmax-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinarc::learn::HWY_NAMESPACE {
namespace {

using Member = Ensemble::Member;
using Ints = hn::RebindToSigned<Floats>;

constexpr float kInputSteps = 512;  // To the unit.
constexpr std::size_t kGroup = Ensemble::kFirstWidthStep;
constexpr std::size_t kGroupVectors = kGroup / kLanes;

void quantise(std::span<const float> inputs, std::int16_t* HWY_RESTRICT steps) {
  const hn::CappedTag<float, 8> d;
  const hn::Rebind<std::int16_t, decltype(d)> shorts;
  const auto limit = hn::Set(d, Ensemble::kInputLimit);
  for (std::size_t i = 0; i < inputs.size(); i += hn::Lanes(d)) {
    const auto clipped = hn::Min(hn::Max(hn::LoadU(d, &inputs[i]), hn::Neg(limit)), limit);
    const auto rounded = hn::NearestInt(hn::Mul(clipped, hn::Set(d, kInputSteps)));
    hn::StoreU(hn::DemoteTo(shorts, rounded), shorts, steps + i);
  }
}

/// One group of units, from their weights for each pair of inputs.
void sum_group(const Member::Pairs* pairs, std::span<const std::int16_t> inputs, float* sums) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t unit = 0; unit < kGroup; ++unit) {
    std::int32_t sum = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      sum += inputs[i] * pairs[i / 2].weights[2 * unit + i % 2];
    sums[unit] = static_cast<float>(sum);
  }
#else
  const Ints d;
  const hn::Repartition<std::int16_t, Ints> shorts;
  const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
  hn::Vec<Ints> totals[kGroupVectors][2];  // NOLINT(modernize-avoid-c-arrays): stays in registers.
  for (auto& total : totals) total[0] = total[1] = hn::Zero(d);
  for (std::size_t i = 0; i < inputs.size(); i += 2, ++pairs) {
    std::int32_t both = 0;
    std::memcpy(&both, &inputs[i], sizeof both);
    const auto pair = hn::BitCast(shorts, hn::Set(d, both));
    HWY_UNROLL(16)
    for (std::size_t v = 0; v < kGroupVectors; ++v) {
      const auto weights = hn::PromoteTo(shorts, hn::Load(bytes, &pairs->weights[2 * kLanes * v]));
      totals[v][0] = hn::ReorderWidenMulAccumulate(d, pair, weights, totals[v][0], totals[v][1]);
    }
  }
  HWY_UNROLL(16)
  for (std::size_t v = 0; v < kGroupVectors; ++v) {
    hn::StoreU(hn::ConvertTo(Floats(), hn::RearrangeToOddPlusEven(totals[v][0], totals[v][1])),
               Floats(), sums + v * kLanes);
  }
#endif
}

/// Most inputs are negative, and the ReLU drops those.
void run_layer(const Layer& layer, const float* inputs, std::uint32_t* active, float* outputs) {
  const Floats d;
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < layer.inputs; ++i) {
    active[count] = i;
    count += inputs[i] > 0 ? 1 : 0;
  }
  const auto sum_columns = [&]<std::size_t kVectors>(std::size_t first) HWY_ATTR {
    hn::Vec<Floats> sums[kVectors];  // NOLINT(modernize-avoid-c-arrays): stays in registers.
    for (std::size_t v = 0; v < kVectors; ++v) {
      sums[v] = hn::LoadU(d, &layer.biases[first + v * kLanes]);
    }
    for (const std::uint32_t i : std::span(active, count)) {
      const float* weights = &layer.weights[i * layer.outputs + first];
      for (std::size_t v = 0; v < kVectors; ++v) {
        sums[v] = hn::MulAdd(hn::Set(d, inputs[i]), hn::LoadU(d, weights + v * kLanes), sums[v]);
      }
    }
    for (std::size_t v = 0; v < kVectors; ++v) hn::StoreU(sums[v], d, outputs + first + v * kLanes);
  };
  std::size_t first = 0;
  for (; first + 64 <= layer.outputs; first += 64)
    sum_columns.template operator()<64 / kLanes>(first);
  for (; first < layer.outputs; first += Layer::kWidthStep) {
    sum_columns.template operator()<Layer::kWidthStep / kLanes>(first);
  }
}

void run_member(const Member& member, Ensemble::Scratch& scratch, float* outputs) {
  float* units = scratch.values.data();
  for (std::size_t unit = 0; unit < member.scales.size(); unit += kGroup) {
    sum_group(&member.pairs[unit / kGroup * scratch.inputs.size() / 2], scratch.inputs,
              units + unit);
  }
  for (std::size_t unit = 0; unit < member.scales.size(); ++unit) {
    units[unit] = units[unit] * member.scales[unit] + member.biases[unit];
  }
  for (const Layer& layer : member.later_layers) {
    const bool last = &layer == &member.later_layers.back();
    run_layer(layer, scratch.values.data(), scratch.active.data(),
              last ? outputs : scratch.next_values.data());
    std::swap(scratch.values, scratch.next_values);
  }
}

}  // namespace

float run_members(std::span<const Member> members, std::size_t states,
                  std::span<const float> inputs, Ensemble::Scratch& scratch) {
  quantise(inputs, scratch.inputs.data());
  const std::size_t width = scratch.outputs.size();
  const float share = 1 / static_cast<float>(members.size());
  std::ranges::fill(scratch.outputs, 0.0F);
  for (std::size_t i = 0; i < members.size(); ++i) {
    float* outputs = &scratch.member_outputs[i * width];
    if (scratch.turn < 0 || members.size() == 1 || std::cmp_equal(i % 2, scratch.turn)) {
      run_member(members[i], scratch, outputs);
    }
    for (std::size_t j = 0; j < width; ++j) scratch.outputs[j] += share * outputs[j];
  }
  scratch.turn = scratch.turn == 0 ? 1 : 0;
  const float number = scratch.outputs[states];
  softmax(scratch.outputs.data(), states, width);
  return number;
}

}  // namespace kinarc::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinarc::learn {
namespace {

Ensemble::Member prepare(const std::vector<Layer>& layers) {
  constexpr std::size_t kGroup = Ensemble::kFirstWidthStep;
  constexpr float kWeightSteps = 127;
  const Layer& first = layers.front();
  Ensemble::Member member{
      .pairs = std::vector<Ensemble::Member::Pairs>(first.weights.size() / (2 * kGroup)),
      .scales = std::vector<float>(first.outputs, 1e-20F),
      .biases = first.biases,
      .later_layers = {layers.begin() + 1, layers.end()}};
  for (std::size_t i = 0; i < first.inputs; ++i) {
    const float* weights = &first.weights[i * first.outputs];
    for (std::size_t unit = 0; unit < first.outputs; ++unit) {
      member.scales[unit] = std::max(member.scales[unit], std::abs(weights[unit]) / kWeightSteps);
    }
  }
  for (std::size_t group = 0; group < first.outputs; group += kGroup) {
    for (std::size_t i = 0; i < first.inputs; ++i) {
      std::array<std::int8_t, kGroup> row{};
      for (std::size_t unit = 0; unit < kGroup; ++unit) {
        const float steps =
            first.weights[i * first.outputs + group + unit] / member.scales[group + unit];
        row[unit] = static_cast<std::int8_t>(steps + std::copysign(0.5F, steps));
      }
      auto& pairs = member.pairs[(group / kGroup * first.inputs + i) / 2].weights;
      for (std::size_t unit = 0; unit < kGroup; ++unit) pairs[2 * unit + i % 2] = row[unit];
    }
  }
  for (float& scale : member.scales) scale /= HWY_NAMESPACE::kInputSteps;
  return member;
}

}  // namespace

HWY_EXPORT(run_members);

Ensemble::Ensemble(std::span<const std::vector<Layer>> members, std::size_t states)
    : inputs_(members.front().front().inputs), states_(states) {
  for (const std::vector<Layer>& layers : members) members_.push_back(prepare(layers));
}

Ensemble::Scratch Ensemble::scratch() const {
  std::size_t widest = 0;
  for (const Layer& layer : members_.front().later_layers) widest = std::max(widest, layer.inputs);
  return {.inputs = std::vector<std::int16_t>(inputs_),
          .values = std::vector<float>(widest),
          .next_values = std::vector<float>(widest),
          .active = std::vector<std::uint32_t>(widest),
          .member_outputs = std::vector<float>(members_.size() * outputs_for(states_)),
          .outputs = std::vector<float>(outputs_for(states_))};
}

Ensemble::Answer Ensemble::answer(std::span<const float> inputs, Scratch& scratch) const {
  const float number = HWY_DYNAMIC_DISPATCH(run_members)(members_, states_, inputs, scratch);
  return {.probabilities = std::span(scratch.outputs).first(states_), .number = number};
}

}  // namespace kinarc::learn
#endif
