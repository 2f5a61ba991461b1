#include "learn/matrix.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/matrix.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinarc::learn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;

// A tile's twelve sums fill the registers; a block of B stays in the second-level cache.
constexpr std::size_t kLanes = hn::MaxLanes(Floats());
constexpr std::size_t kTileRows = 6;
constexpr std::size_t kTileColumns = 2 * kLanes;
constexpr std::size_t kBlockDepth = 256;
constexpr std::size_t kBlockColumns = 256;

/// A matrix or its transpose.
struct Strided {
  const float* data;
  std::size_t row_step;
  std::size_t column_step;

  [[nodiscard]] Strided from(std::size_t row, std::size_t column) const {
    return {data + row * row_step + column * column_step, row_step, column_step};
  }
};

/// Copies a block of B into panels one tile wide, the last padded with zeros.
void pack(Strided b, std::size_t depth, std::size_t columns, float* HWY_RESTRICT panels) {
  for (std::size_t first = 0; first < columns; first += kTileColumns) {
    const std::size_t width = std::min(kTileColumns, columns - first);
    for (std::size_t k = 0; k < depth; ++k, panels += kTileColumns) {
      const float* source = b.from(k, first).data;
      if (b.column_step == 1 && width == kTileColumns) {
        hwy::CopyBytes<kTileColumns * sizeof(float)>(source, panels);
        continue;
      }
      for (std::size_t j = 0; j < width; ++j) panels[j] = source[j * b.column_step];
      std::fill(panels + width, panels + kTileColumns, 0.0F);
    }
  }
}

/// A tile at the result's edge computes its last row again in place of those that are not there.
void tile(Strided a, const float* HWY_RESTRICT panel, std::size_t depth, MatrixOut out, bool add) {
  const Floats d;
  std::array<const float*, kTileRows> rows{};
  hn::Vec<Floats> sums[kTileRows][2];  // NOLINT(modernize-avoid-c-arrays): stays in registers.
  for (std::size_t i = 0; i < kTileRows; ++i) {
    rows[i] = a.from(std::min(i, out.rows - 1), 0).data;
    sums[i][0] = sums[i][1] = hn::Zero(d);
  }
  for (std::size_t k = 0, at = 0; k < depth; ++k, at += a.column_step, panel += kTileColumns) {
    const auto left = hn::Load(d, panel);
    const auto right = hn::Load(d, panel + kLanes);
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < kTileRows; ++i) {
      const auto factor = hn::Set(d, rows[i][at]);
      sums[i][0] = hn::MulAdd(factor, left, sums[i][0]);
      sums[i][1] = hn::MulAdd(factor, right, sums[i][1]);
    }
  }
  HWY_ALIGN std::array<float, kTileRows * kTileColumns> result;
  HWY_UNROLL(6)
  for (std::size_t i = 0; i < kTileRows; ++i) {
    hn::Store(sums[i][0], d, &result[i * kTileColumns]);
    hn::Store(sums[i][1], d, &result[i * kTileColumns + kLanes]);
  }
  for (std::size_t i = 0; i < out.rows; ++i) {
    const float* sum = &result[i * kTileColumns];
    float* target = out.row(i);
    std::size_t j = 0;
    for (; j + kLanes <= out.columns; j += kLanes) {
      const auto part = hn::Load(d, sum + j);
      hn::StoreU(add ? hn::Add(part, hn::LoadU(d, target + j)) : part, d, target + j);
    }
    for (; j < out.columns; ++j) target[j] = add ? target[j] + sum[j] : sum[j];
  }
}

}  // namespace

void multiply_blocks(MatrixIn a, MatrixIn b, MatrixOut result, Product product, Into into,
                     float* panels) {
  const bool left_turned = product == Product::kLeftTransposed;
  const Strided left = left_turned ? Strided{a.data, 1, a.stride} : Strided{a.data, a.stride, 1};
  const Strided right = product == Product::kRightTransposed ? Strided{b.data, 1, b.stride}
                                                             : Strided{b.data, b.stride, 1};
  const std::size_t full_depth = left_turned ? a.rows : a.columns;
  for (std::size_t column = 0; column < result.columns; column += kBlockColumns) {
    const std::size_t columns = std::min(kBlockColumns, result.columns - column);
    for (std::size_t k = 0; k == 0 || k < full_depth; k += kBlockDepth) {
      const std::size_t depth = std::min(kBlockDepth, full_depth - k);
      pack(right.from(k, column), depth, columns, panels);
      for (std::size_t i = 0; i < result.rows; i += kTileRows) {
        for (std::size_t j = 0; j < columns; j += kTileColumns) {
          const MatrixOut out{result.row(i) + column + j, std::min(kTileRows, result.rows - i),
                              std::min(kTileColumns, columns - j), result.stride};
          tile(left.from(i, k), panels + j * depth, depth, out, k > 0 || into == Into::kAdd);
        }
      }
    }
  }
}

}  // namespace kinarc::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinarc::learn {

HWY_EXPORT(multiply_blocks);

void multiply(MatrixIn a, MatrixIn b, MatrixOut result, Product product, Into into) {
  assert(result.rows == (product == Product::kLeftTransposed ? a.columns : a.rows));
  assert(result.columns == (product == Product::kRightTransposed ? b.rows : b.columns));
  struct alignas(64) Block {
    std::array<float, HWY_NAMESPACE::kBlockDepth * HWY_NAMESPACE::kBlockColumns> values;
  };
  thread_local std::vector<Block> scratch(1);
  HWY_DYNAMIC_DISPATCH(multiply_blocks)(a, b, result, product, into, scratch[0].values.data());
}

}  // namespace kinarc::learn
#endif
