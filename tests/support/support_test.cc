#include <gtest/gtest.h>

#include <Eigen/Core>
#include <csignal>

#include "support/allocations.h"
#include "support/process.h"

namespace kinarc::test {
namespace {

TEST(Support, CountsAllocationsByNewAndByEigen) {
  std::vector<int> numbers;
  Eigen::VectorXf vector;
  EXPECT_EQ(count_allocations([&] { numbers.resize(100); }), 1U);
  EXPECT_EQ(count_allocations([&] { numbers.resize(50); }), 0U);
  EXPECT_EQ(count_allocations([&] { vector.setZero(100); }), 1U);
}

TEST(Support, GivesAProcesssOutputAndStatus) {
  const Outcome outcome = Process("/bin/sh", {"-c", "echo a; echo b >&2; exit 3"}).wait();
  EXPECT_EQ(outcome.out + outcome.err, "a\nb\n");
  EXPECT_EQ(outcome.status, 3);

  Process sleeper("/bin/sleep", {"60"});
  sleeper.signal(SIGINT);
  EXPECT_EQ(sleeper.wait().status, 128 + SIGINT);
}

}  // namespace
}  // namespace kinarc::test
