#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::scan {

/// What git ignores below a root. Only git knows, because a file that matches an ignore pattern
/// still counts if it is tracked.
class GitIgnores {
 public:
  /// Asks about the checkout that the root lies in, if there is one.
  explicit GitIgnores(std::string root);

  /// Asks in each of these folders, named from the root. Git does not look into a submodule, or
  /// into any other checkout inside its own.
  void addCheckouts(const std::vector<std::string>& folders, unsigned jobs);

  /// From the root; a folder's name ends in a slash.
  bool contains(std::string_view name) const { return names_.contains(name); }

  /// Why git could not tell; empty if it always could.
  std::string notice() const;

 private:
  std::string root_;
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> failures_;
};

}  // namespace layerlint::scan
