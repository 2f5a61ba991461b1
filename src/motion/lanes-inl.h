// Geometry on one 3D point a lane. Included once for each instruction set, hence Highway's guard.
#if defined(KINARC_MOTION_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINARC_MOTION_LANES_INL_H_
#undef KINARC_MOTION_LANES_INL_H_
#else
#define KINARC_MOTION_LANES_INL_H_
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <array>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace kinarc::motion::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);

using Lanes = hn::Vec<hn::ScalableTag<float>>;
using Choice = hn::Mask<hn::ScalableTag<float>>;
using Triple = std::array<Lanes, 3>;

HWY_INLINE Lanes all(float value) { return hn::Set(kTag, value); }
HWY_INLINE Triple zeros() { return {all(0), all(0), all(0)}; }

/// For a length. It is finite at zero, so that the direction of no movement is the zero vector.
HWY_INLINE Lanes inverse(Lanes length) { return all(1) / hn::Max(length, all(1e-6F)); }

HWY_INLINE Lanes arc_cosine(Lanes cosine) {
  return hn::Acos(kTag, hn::Clamp(cosine, all(-1), all(1)));
}

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
HWY_INLINE Triple operator*(const Triple& a, Lanes scale) {
  return {a[0] * scale, a[1] * scale, a[2] * scale};
}

HWY_INLINE Lanes dot(const Triple& a, const Triple& b) {
  return hn::MulAdd(a[0], b[0], hn::MulAdd(a[1], b[1], a[2] * b[2]));
}
HWY_INLINE Lanes norm(const Triple& a) { return hn::Sqrt(dot(a, a)); }
HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

HWY_INLINE Triple choose(Choice choice, const Triple& yes, const Triple& no) {
  return {hn::IfThenElse(choice, yes[0], no[0]), hn::IfThenElse(choice, yes[1], no[1]),
          hn::IfThenElse(choice, yes[2], no[2])};
}

}  // namespace kinarc::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
