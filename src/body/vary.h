#pragma once

#include <span>

#include "base/random.h"
#include "body/pose.h"

// Ways to make a new sequence of poses from a real one.
namespace kinarc::body {

/// The same movement as another build or another tracker would show it, wider or narrower about
/// `centre`, from another angle.
void restyle(std::span<Pose> poses, const Pose::Vectors& centre, Random& random);

/// The same movement without the small signs that a real person made it: what barely moves is
/// calmed, and the elbows point as improvised ones do.
void disguise(std::span<Pose> poses, Random& random);

/// The same rhythm along so different a path that it is another movement. Returns false, with
/// nothing changed, if neither arm moves enough.
bool lead_astray(std::span<Pose> poses, Random& random);

}  // namespace kinarc::body
