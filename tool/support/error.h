#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/location.h"

namespace layerlint {

/// A failure to check, which ends in exit code 2. Each message gives the cause and the remedy, and
/// names the file unless the location does.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string message) : Error(Location{}, std::move(message)) {}
  Error(Location location, std::string message)
      : Error(std::vector<Diagnostic>{{std::move(location), std::move(message)}}) {}
  /// Several errors at once. `problems` must not be empty.
  explicit Error(std::vector<Diagnostic> problems)
      : std::runtime_error(problems.at(0).message), problems_(std::move(problems)) {}

  const std::vector<Diagnostic>& problems() const { return problems_; }

 private:
  std::vector<Diagnostic> problems_;
};

}  // namespace layerlint
