#include "support/files.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "support/process.h"

namespace kinarc::test {
namespace {

std::filesystem::path find_real_data() {
  const auto unpack = std::filesystem::path(KINARC_SHARED_DIR) / "data" / "unpack";
  if (!exists(unpack)) {
    const char* const given = std::getenv("KINARC_DATA");
    return given == nullptr ? "" : given;
  }
  const Outcome outcome = Process("/bin/sh", {unpack}).wait();
  if (outcome.status != 0) throw std::runtime_error("cannot unpack the data: " + outcome.err);
  return lines_of(outcome.out).back();
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  while (path_.empty() || !create_directory(path_)) {
    path_ = std::filesystem::temp_directory_path() /
            ("kinarc-test-" + std::to_string(std::random_device()()));
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(const std::filesystem::path& name,
                                             std::string_view content) {
  std::filesystem::path file = path_ / name;
  create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::vector<std::string> TemporaryFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    found.push_back(entry.path().filename().string());
  }
  std::ranges::sort(found);
  return found;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

const std::filesystem::path& real_data() {
  static const std::filesystem::path folder = find_real_data();
  return folder;
}

}  // namespace kinarc::test
