#include "learn/linear_svm.h"

#include <gtest/gtest.h>
#include <linear.h>

#include <vector>

#include "base/random.h"

namespace kinarc::learn {
namespace {

constexpr int kSvmClasses = 3;

struct SvmData {
  LinearSvm::Matrix rows;
  std::vector<int> labels;
};

/// Overlapping classes in correlated features of very different scales.
SvmData svm_data() {
  Random random(3);
  SvmData data{LinearSvm::Matrix(240, 8), {}};
  for (Eigen::Index row = 0; row < data.rows.rows(); ++row) {
    const auto label = static_cast<int>(random.below(kSvmClasses));
    data.labels.push_back(label);
    const float shared = random.normal(2);
    for (int column = 0; column < 7; ++column) {
      const float value = shared + random.normal() + (column % kSvmClasses == label ? 1.5F : 0);
      data.rows(row, column) = value * static_cast<float>(1 + 10 * column) + 5;
    }
    data.rows(row, 7) = 1;
  }
  return data;
}

Eigen::MatrixXd standardised(const LinearSvm::Matrix& rows) {
  Eigen::MatrixXd result = rows.cast<double>();
  for (Eigen::Index column = 0; column + 1 < result.cols(); ++column) {
    auto values = result.col(column).array();
    values -= values.mean();
    values /= std::sqrt(values.square().mean());
  }
  return result;
}

/// LIBLINEAR's weights for one class against the others, on the first `count` rows.
Eigen::VectorXd liblinear_weights(const Eigen::MatrixXd& rows, const std::vector<int>& labels,
                                  int count, int label, double cost) {
  std::vector<std::vector<feature_node>> nodes(count);
  std::vector<feature_node*> pointers;
  std::vector<double> signs;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < rows.cols(); ++column)
      nodes[row].push_back({column + 1, rows(row, column)});
    nodes[row].push_back({-1, 0});
    pointers.push_back(nodes[row].data());
    signs.push_back(labels[row] == label ? 1 : -1);
  }
  const problem task{count, static_cast<int>(rows.cols()), signs.data(), pointers.data(), -1};
  parameter settings{};
  settings.solver_type = L2R_L2LOSS_SVC;
  settings.eps = 1e-8;
  settings.C = cost / count;
  set_print_string_function([](const char*) {});
  model* trained = ::train(&task, &settings);
  Eigen::VectorXd weights =
      Eigen::Map<Eigen::VectorXd>(trained->w, rows.cols()) * trained->label[0];
  free_and_destroy_model(&trained);
  return weights;
}

TEST(LinearSvm, FindsLiblinearsOptimumFromColdAndWarmStarts) {
  const SvmData data = svm_data();
  const Eigen::MatrixXd standard = standardised(data.rows);
  LinearSvm svm(data.rows, data.labels, kSvmClasses);
  for (const int count : {240, 150}) {
    LinearSvm::Matrix weights = svm.zero_weights();
    for (const float cost : {1.0F, 30.0F, 1000.0F}) {
      svm.set_cost(cost);
      weights = svm.fit(weights, {.held_out = {count, 240}, .tolerance = 0});
      for (int label = 0; label < kSvmClasses; ++label) {
        const Eigen::VectorXd expected =
            liblinear_weights(standard, data.labels, count, label, cost);
        EXPECT_LT((weights.col(label).cast<double>() - expected).norm(), 3e-3 * expected.norm())
            << count << " rows, cost " << cost;
      }
    }
  }
}

TEST(LinearSvm, RawWeightsGiveTheSameMarginsAndMistakes) {
  const SvmData data = svm_data();
  LinearSvm svm(data.rows, data.labels, kSvmClasses);
  svm.set_cost(10);
  const LinearSvm::Matrix weights = svm.fit(svm.zero_weights(), {});
  const Eigen::MatrixXd margins = (data.rows * svm.for_raw_rows(weights)).cast<double>();
  EXPECT_TRUE(margins.isApprox(standardised(data.rows) * weights.cast<double>(), 1e-4));
  int mistakes = 0;
  for (int row = 40; row < 200; ++row) {
    mistakes +=
        margins(row, data.labels[row]) < margins.row(row).head(kSvmClasses).maxCoeff() ? 1 : 0;
  }
  EXPECT_EQ(svm.mistakes(weights, {40, 200}), mistakes);
  EXPECT_LT(mistakes, 40);
}

TEST(LinearSvm, IgnoresAConstantFeatureAndSurvivesHavingNoRows) {
  SvmData data = svm_data();
  data.rows.col(2).setConstant(0.3F);
  LinearSvm svm(data.rows, data.labels, kSvmClasses);
  svm.set_cost(10);
  EXPECT_TRUE(svm.for_raw_rows(svm.fit(svm.zero_weights(), {})).row(2).isZero(0));
  EXPECT_TRUE(svm.fit(svm.zero_weights(), {.held_out = {0, 240}}).isZero(0));

  LinearSvm empty(LinearSvm::Matrix(0, 8), {}, kSvmClasses);
  empty.set_cost(10);
  EXPECT_TRUE(empty.for_raw_rows(empty.fit(empty.zero_weights(), {})).isZero(0));
}

}  // namespace
}  // namespace kinarc::learn
