#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/location.h"

namespace layerlint {

/// "Could not check": exit 2. Each message gives the cause and the remedy, and names the file
/// unless its location does.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string message) : Error(Location{}, std::move(message)) {}
  Error(Location location, std::string message)
      : Error(std::vector<Diagnostic>{{std::move(location), std::move(message)}}) {}
  /// Several mistakes at once. There must be at least one.
  explicit Error(std::vector<Diagnostic> problems)
      : std::runtime_error(problems.at(0).message), problems_(std::move(problems)) {}

  const std::vector<Diagnostic>& problems() const { return problems_; }

 private:
  std::vector<Diagnostic> problems_;
};

}  // namespace layerlint
