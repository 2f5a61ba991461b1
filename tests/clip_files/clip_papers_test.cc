
#include <gmock/gmock.h>

#include <algorithm>

#include "support/process.h"

namespace kinarc::test {
namespace {

/// Links the files of a data set whose names hold one of the words.
void link_files(const char* name, std::initializer_list<const char*> words,
                const TemporaryFolder& folder) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(real_data() / name)) {
    const std::filesystem::path link = folder / entry.path().filename();
    const auto named = [&](const char* word) {
      return link.filename().string().find(word) != std::string::npos;
    };
    if (std::ranges::any_of(words, named) && !exists(link))
      create_symlink(absolute(entry.path()), link);
  }
}

TEST(ReproduceClips, SaysWhatTheFolderLacks) {
  const TemporaryFolder folder;
  EXPECT_THAT(run_kinarc({"reproduce", "hdm05", folder.path().string()}).err,
              testing::HasSubstr("holds no cuts"));
  EXPECT_THAT(run_kinarc({"reproduce", "msr-action3d", folder.path().string()}).err,
              testing::HasSubstr("holds no skeletons"));
}

TEST(ReproduceClips, RunsOnAPartOfMsrAction3d) {
  KINARC_REQUIRE_DATA("msr-action3d");
  const TemporaryFolder folder;
  link_files("msr-action3d", {"s01_e01_skeleton3D", "s02_e01_skeleton3D"}, folder);
  const Outcome run =
      run_kinarc({"reproduce", "msr-action3d", folder.path().string(), "--method=elastic"});
  EXPECT_THAT(run.out, testing::AllOf(testing::HasSubstr("elastic on CS3"),
                                      testing::ContainsRegex("measured( +[01]\\.[0-9]+){5}")));
  EXPECT_THAT(run_kinarc({"reproduce", "msr-action3d", folder.path().string()}).err,
              testing::HasSubstr("no depth file"));
}

TEST(ReproduceClips, RunsOnAPartOfHdm05) {
  KINARC_REQUIRE_DATA("hdm05");
  const TemporaryFolder folder;
  link_files("hdm05",
             {".asf", "squat1Reps_001", "squat1Reps_002", "grabHighR_001", "grabHighR_002"},
             folder);
  EXPECT_THAT(
      run_kinarc({"reproduce", "hdm05", folder.path().string()}).out,
      testing::AllOf(testing::HasSubstr("another task"), testing::ContainsRegex("cudi3d +1.000"),
                     testing::ContainsRegex("elastic +1.000")));
}

}  // namespace
}  // namespace kinarc::test
