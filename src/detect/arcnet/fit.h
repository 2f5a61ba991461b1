#pragma once

#include <cstdint>
#include <memory>

#include "detect/arcnet/corpus.h"
#include "detect/arcnet/habits.h"
#include "detect/arcnet/parameters.h"
#include "kinarc/work.h"

namespace kinarc::arcnet {

/// The networks in a model. Member m leaves out fold m, modulo the number of folds.
inline constexpr int kMembers = 4;

/// Fits the members on scenes. The networks that are validated go on to be the model, so
/// validation costs no training of its own.
class Fitter {
 public:
  Fitter(const Corpus& corpus, const Habits& habits, std::uint64_t seed);
  ~Fitter();

  /// Most of the training, each member without its fold.
  Members fit_apart(const WorkOptions& work);
  /// The rest, on everything, so that no example goes to waste.
  Members finish(const WorkOptions& work);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kinarc::arcnet
