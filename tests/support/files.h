#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kinarc::test {

/// An empty folder that is deleted with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes a file, and the folders above it, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content);
  /// The names of everything directly inside, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
std::vector<std::string> lines_of(const std::string& text);

/// The folder of public data sets: $KINARC_DATA, or what a sibling folder's shared/data/unpack
/// prints. It is empty if there is neither.
const std::filesystem::path& real_data();

}  // namespace kinarc::test

/// Skips the test unless `real_data() / name` exists.
#define KINARC_REQUIRE_DATA(name)                                                           \
  if (::kinarc::test::real_data().empty() || !exists(::kinarc::test::real_data() / (name))) \
  GTEST_SKIP() << "needs the public data \"" << (name) << "\"; set KINARC_DATA to its parent folder"
