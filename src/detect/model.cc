#include "kinarc/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/fail.h"
#include "detect/methods.h"
#include "model/model_file.h"

namespace kinarc {

Model::Model(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Model Model::load(const std::filesystem::path& path) {
  Archive archive = read_model_file(path);
  return naming(path.string(), [&] { return model_from(std::move(archive)); });
}

Model Model::from_bytes(std::span<const std::byte> bytes) {
  return model_from(decode_model(bytes));
}

void Model::save(const std::filesystem::path& path) const {
  write_model_file(data_->archive, path);
}

std::vector<std::byte> Model::to_bytes() const { return encode_model(data_->archive); }

const std::string& Model::method() const { return data_->method_name; }

const std::vector<std::string>& Model::classes() const { return data_->classes; }

std::vector<std::string> Model::required_joints() const {
  return body::joints_for(data_->method->required_parts());
}

std::vector<Fact> Model::describe() const {
  std::vector<Fact> facts = {
      {"method", method()},
      {"classes", fmt::format("{}", fmt::join(classes(), ", "))},
      {"required joints", fmt::format("{}", fmt::join(required_joints(), " "))}};
  std::ranges::move(data_->method->describe(), std::back_inserter(facts));
  return facts;
}

}  // namespace kinarc
