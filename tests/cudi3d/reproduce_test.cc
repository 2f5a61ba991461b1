#include <gmock/gmock.h>

#include "frame/arguments.h"
#include "reproduce/msrc12_protocol.h"
#include "support/process.h"

namespace kinarc::cli::msrc12 {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(Msrc12Names, GiveTheModalityAndTheSubject) {
  const auto modality = [](std::string_view stem) {
    const std::optional<SequenceName> name = parse_name(stem);
    return name ? kModalities[name->modality] : "none";
  };
  EXPECT_EQ(modality("P1_1_10_p06"), "video");
  EXPECT_EQ(modality("P2_2_1_p07"), "images");
  EXPECT_EQ(modality("P3_1_1_p07"), "text");
  EXPECT_EQ(modality("P3_2_10A_p11"), "video+text");
  EXPECT_EQ(modality("p1_1_2A_p12"), "images+text");
  for (const char* other :
       {"", "index", "P1_1_13_p01", "P1_1_4A_p01", "P1_99999999999_1A_p1", "P_1_1_p"}) {
    EXPECT_EQ(modality(other), "none") << other;
  }
  EXPECT_EQ(parse_name("P1_1_10_p06").value_or(SequenceName()).subject, 6);
}

TEST(Msrc12Names, AgreeWithTheIndexOfTheRealData) {
  KINARC_REQUIRE_DATA("msrc12/index.tsv");
  const std::vector<std::string> lines =
      test::lines_of(test::read_file(test::real_data() / "msrc12/index.tsv"));
  ASSERT_GT(lines.size(), 590U);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::vector<std::string> cells = split_list(line, '\t');
    const SequenceName name = parse_name(cells.at(0)).value_or(SequenceName());
    EXPECT_EQ(name.subject, std::stoi(cells.at(2))) << line;
    EXPECT_EQ(kModalities[name.modality], cells.at(3)) << line;
  }
}

Detection seen(std::string label, double time) { return {.label = std::move(label), .time = time}; }

TEST(Equation11, PoolsTheFoldsAndMovesWithTheDeadline) {
  const Trials trials = {{0, {{"a", 1, 4, 3}, {"a", 5, 8, 7}}, {seen("a", 1.5), seen("a", 7.5)}},
                         {1, {{"b", 1, 4, 3}}, {seen("b", 3.3), seen("a", 9)}}};
  // Class a has precision 1/3 and recall 1/2; class b is perfect.
  EXPECT_DOUBLE_EQ(f1_until(trials), (0.4 + 1) / 2);
  EXPECT_DOUBLE_EQ(f1_until(trials, 15), (0.8 + 1) / 2);
  EXPECT_DOUBLE_EQ(f1_until(trials, -30), 0.4 / 2);
  EXPECT_DOUBLE_EQ(strict_f1(trials), 0.5);
  EXPECT_NEAR(fold_deviation(trials), 0.35355, 1e-5);  // Of 0.5 and 1.
}

TEST(Equation11, WithoutStartsCountsFromHalfwayAfterThePointBefore) {
  const std::vector<Label> labels = {{.name = "a", .point = 2}, {.name = "a", .point = 6}};
  EXPECT_EQ(f1_until(Trials{{0, labels, {seen("a", 1.1), seen("a", 4.1)}}}), 1);
  EXPECT_EQ(f1_until(Trials{{0, labels, {seen("a", 0.9), seen("a", 3.9)}}}), 0);
}

TEST(ReproduceMsrc12, NamesWhatIsWrongWithItsArguments) {
  const test::TemporaryFolder folder;
  const test::Outcome empty = test::run_kinarc({"reproduce", "msrc12", folder.path().string()});
  EXPECT_EQ(empty.status, 1);
  EXPECT_THAT(empty.err, HasSubstr(folder.path().string()));
  const test::Outcome misspelt =
      test::run_kinarc({"reproduce", "msrc12", folder.path().string(), "--only", "table7"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("table4,figure10"));
}

TEST(ReproduceMsrc12, RunsOnPartOfTheOfficialDownload) {
  KINARC_REQUIRE_DATA("msrc12");
  // The official download has neither segments nor an index. Two gestures keep this quick.
  const test::TemporaryFolder folder;
  for (const auto& file : std::filesystem::directory_iterator(test::real_data() / "msrc12/data")) {
    const std::string name = file.path().filename().string();
    if (name.find("_3A_") != std::string::npos || name.find("_12A_") != std::string::npos)
      copy(file.path(), folder / name);
  }
  const test::Outcome outcome =
      test::run_kinarc({"reproduce", "msrc12", folder.path().string(), "--only", "table4",
                        "--forms", "best", "--modalities", "video+text", "--folds", "1"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("0.854"));
  EXPECT_THAT(outcome.out, ContainsRegex("best +(0\\.[6-9]|1\\.0)"));
}

}  // namespace
}  // namespace kinarc::cli::msrc12
