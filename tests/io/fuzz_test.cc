#include "base/random.h"
#include "fuzz/targets.h"
#include "io/reading.h"

namespace kinarc::test {
namespace {

/// Whether the bytes were read. Any exception but Error fails the test.
bool is_read_as(const std::string& target, std::string_view bytes) {
  try {
    fuzz::read_as(target, bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Files named fault-* once broke a reader. The others are sound.
TEST(FuzzSeeds, AreReadAndSurviveDamage) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(KINARC_SEEDS)) {
    if (!entry.is_regular_file()) continue;
    SCOPED_TRACE(entry.path());
    const std::string target = entry.path().parent_path().filename().string();
    const std::string seed = read_file(entry.path());
    EXPECT_TRUE(is_read_as(target, seed) || entry.path().filename().string().starts_with("fault-"));
    Random random(seed.size());
    for (int round = 0; round < 20; ++round) {
      std::string damaged = seed;
      damaged[random.below(seed.size())] = seed[random.below(seed.size())];
      is_read_as(target, damaged.erase(random.below(seed.size()), random.below(12)));
    }
  }
}

}  // namespace
}  // namespace kinarc::test
