#include <array>

#include "classify/cudi3d/offline.h"
#include "classify/elastic/elastic.h"
#include "classify/jisa/jisa.h"
#include "classify/method.h"

namespace kinarc::classify {

std::span<const MethodEntry> method_entries() {
  static constexpr std::array kMethods = {
      MethodEntry{"elastic", elastic::train, elastic::load},
      MethodEntry{"cudi3d", offline::train, offline::load},
      MethodEntry{"jisa", jisa::train_on_joints, jisa::load},
      MethodEntry{"jisap", jisa::train_on_pairs, jisa::load},
  };
  return kMethods;
}

}  // namespace kinarc::classify
