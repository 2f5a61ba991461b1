#include "learn/mkl.h"

#include <gtest/gtest.h>
#include <svm.h>

#include <algorithm>
#include <cmath>

#include "learn/random_rows.h"

namespace kinarc::learn {
namespace {

/// Several kernels on noise, of which one also sees the class.
struct Planted {
  static constexpr std::size_t kTelling = 2;
  static constexpr std::size_t kExamples = 60;

  Planted(std::uint64_t seed, float separation) {
    Random random(seed);
    for (std::size_t i = 0; i < kExamples; ++i) positive.push_back(i % 3 == 0);
    for (std::size_t k = 0; k < 5; ++k) {
      Rows points = random_rows(kExamples, 3, random);
      for (std::size_t i = 0; i < kExamples; ++i) {
        if (k == kTelling && positive[i]) points[i][0] += separation;
      }
      kernels.push_back(gaussian_kernel(points));
    }
  }

  std::vector<Rows> kernels;
  std::vector<bool> positive;
};

double output_of(const Rows& kernel, const Mkl& mkl, std::size_t example) {
  double sum = 0;
  for (std::size_t i = 0; i < kernel.count; ++i) sum += mkl.coefficients[i] * kernel[example][i];
  return sum;
}

/// Both objectives from their definitions, after checking that the solution is feasible.
double relative_gap(const Planted& problem, const Mkl& mkl, const MklOptions& options) {
  const double q = options.p / (options.p - 1);
  std::vector<double> scores(Planted::kExamples, mkl.bias);
  double primal = 0;
  double powers = 0;
  double weight_powers = 0;
  for (std::size_t k = 0; k < problem.kernels.size(); ++k) {
    double strength = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double output = output_of(problem.kernels[k], mkl, i);
      scores[i] += mkl.weights[k] * output;
      strength += mkl.coefficients[i] * output;
    }
    primal += mkl.weights[k] * strength / 2;
    powers += std::pow(strength, q);
    weight_powers += std::pow(mkl.weights[k], options.p);
  }
  double dual = -std::pow(powers, 1 / q) / 2;
  double balance = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double sign = problem.positive[i] ? 1 : -1;
    const double cost = problem.positive[i] ? options.positive_cost : options.negative_cost;
    EXPECT_NEAR(sign * mkl.coefficients[i], cost / 2, cost / 2 + 1e-9);
    primal += cost * std::max(0.0, 1 - sign * scores[i]);
    dual += sign * mkl.coefficients[i];
    balance += mkl.coefficients[i];
  }
  EXPECT_NEAR(balance, 0, 1e-9);
  EXPECT_NEAR(weight_powers, 1, 1e-9);
  return (primal - dual) / primal;
}

TEST(Mkl, ClosesItsDualityGap) {
  for (const double p : {1.05, 1.25, 2.0, 4.0}) {
    const Planted problem(1, 2);
    const MklOptions options{.p = p, .positive_cost = 4, .negative_cost = 2, .tolerance = 1e-5};
    const Mkl mkl = fit_mkl(problem.kernels, problem.positive, options);
    EXPECT_NEAR(relative_gap(problem, mkl, options), 0, 2e-4) << p;
  }
}

TEST(Mkl, PicksThePlantedKernel) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Planted problem(seed, 6);
    std::vector<double> weights = fit_mkl(problem.kernels, problem.positive, {.p = 1.05}).weights;
    EXPECT_GT(weights[Planted::kTelling], 0.7) << seed;
  }
}

TEST(Mkl, EqualsLibsvmWithOneKernel) {
  const Planted problem(2, 2);
  const Rows& kernel = problem.kernels[Planted::kTelling];
  std::vector<std::vector<svm_node>> nodes(kernel.count);
  std::vector<svm_node*> rows;
  std::vector<double> labels;
  for (std::size_t i = 0; i < kernel.count; ++i) {
    nodes[i].push_back({0, static_cast<double>(i + 1)});
    for (const float value : kernel[i])
      nodes[i].push_back({static_cast<int>(nodes[i].size()), value});
    nodes[i].push_back({-1, 0});
    rows.push_back(nodes[i].data());
    labels.push_back(problem.positive[i] ? 1 : -1);
  }
  int weighted_label = 1;
  double weight = 2;
  const svm_problem data{static_cast<int>(rows.size()), labels.data(), rows.data()};
  const svm_parameter settings{.svm_type = C_SVC,
                               .kernel_type = PRECOMPUTED,
                               .cache_size = 1,
                               .eps = 1e-7,
                               .C = 3,
                               .nr_weight = 1,
                               .weight_label = &weighted_label,
                               .weight = &weight};
  svm_set_print_string_function([](const char*) {});
  svm_model* reference = svm_train(&data, &settings);

  const Mkl mkl = fit_mkl({&kernel, 1}, problem.positive,
                          {.positive_cost = 6, .negative_cost = 3, .tolerance = 1e-7});
  for (std::size_t i = 0; i < kernel.count; ++i) {
    double expected = 0;
    svm_predict_values(reference, rows[i], &expected);
    EXPECT_NEAR(mkl.bias + output_of(kernel, mkl, i), expected, 1e-4);
  }
  svm_free_and_destroy_model(&reference);
}

}  // namespace
}  // namespace kinarc::learn
