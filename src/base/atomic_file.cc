#include "base/atomic_file.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "base/fail.h"

namespace kinarc {

void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write) {
  std::filesystem::path temporary = path;
  temporary += fmt::format(".{:08x}.tmp", std::random_device()());
  try {
    std::ofstream file(temporary, std::ios::binary);
    if (file) write(file);
    if (file) file.close();
    std::error_code cause(file ? 0 : errno, std::generic_category());
    if (file) std::filesystem::rename(temporary, path, cause);
    if (!file || cause) fail("{}: cannot be written: {}", path.string(), cause.message());
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(temporary, ignored);
    throw;
  }
}

}  // namespace kinarc
