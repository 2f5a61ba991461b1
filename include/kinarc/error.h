#pragma once

#include <stdexcept>

namespace kinarc {

/// Bad input: a file, an option or data that kinarc cannot use. The message is written for the
/// end user, and names the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kinarc
