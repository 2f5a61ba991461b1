#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kinarc {

/// One line of a description for people, such as {"windows", "12, from 1.2 to 4.6 limb lengths"}.
struct Fact {
  std::string name;
  std::string value;
};

/// A trained gesture model. It is immutable: copies share their data, and any number of threads
/// may use it at once.
class Model {
 public:
  /// Throws Error if the file is missing, damaged, truncated or from a newer kinarc.
  static Model load(const std::filesystem::path& path);
  static Model from_bytes(std::span<const std::byte> bytes);

  /// Writes atomically: `path` holds either what it held before or the whole model.
  void save(const std::filesystem::path& path) const;
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  [[nodiscard]] const std::string& method() const;
  /// The gestures' names. Events and scores refer to them by their place in this list.
  [[nodiscard]] const std::vector<std::string>& classes() const;
  /// The standard joints that a rig must have to run this model.
  [[nodiscard]] std::vector<std::string> required_joints() const;
  [[nodiscard]] std::vector<Fact> describe() const;

  struct Data;
  explicit Model(std::shared_ptr<const Data> data);
  [[nodiscard]] const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace kinarc
