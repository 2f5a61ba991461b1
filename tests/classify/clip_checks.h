#pragma once

#include <gmock/gmock.h>

#include <string>
#include <type_traits>
#include <variant>

#include "classify/clip_model.h"
#include "kinarc/error.h"
#include "model/model_file.h"

namespace kinarc {

inline auto refused_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

/// Shortens each entry, and makes its values extreme. Loading and classifying may then refuse the
/// model or give an answer, but nothing else; a shortened entry must be refused.
inline void expect_damage_is_survived(const ClipModel& model, const Clip& clip) {
  const Archive sound = decode_model(model.to_bytes());
  const auto survives = [&](const std::string& name, const Archive::Entry& entry) {
    Archive damaged = sound;
    damaged.put(name, entry);
    try {
      const float score = classify::clip_model_from(damaged).classify(clip).front().score;
      EXPECT_TRUE(score >= 0 && score <= 1) << name;
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  for (const auto& entry : sound.entries()) {
    std::visit(
        [&]<typename Value>(std::vector<Value> values) {
          const std::string& name = entry.first;
          EXPECT_FALSE(survives(name, std::vector(values.begin(), values.end() - 1))) << name;
          if constexpr (std::is_arithmetic_v<Value>) {
            for (const Value extreme : {std::numeric_limits<Value>::max(), Value{-1}}) {
              survives(name, std::vector(values.size(), extreme));
            }
          }
        },
        entry.second);
  }
}

}  // namespace kinarc
