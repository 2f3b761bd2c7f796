#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::scan {

/// The paths below a root that git ignores. Git itself must be run, because a tracked file is not
/// ignored even if it matches a pattern.
class GitIgnores {
 public:
  /// Runs git in the checkout that contains the root, if there is one.
  explicit GitIgnores(std::string root);

  /// Runs git in each of these folders, which are relative to the root. Git does not descend into
  /// submodules or other nested checkouts by itself.
  void addCheckouts(const std::vector<std::string>& folders, unsigned jobs);

  /// `name` is relative to the root; a folder's name ends in a slash.
  bool contains(std::string_view name) const { return names_.contains(name); }

  /// Why git failed; empty if every run succeeded.
  std::string notice() const;

 private:
  std::string root_;
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> failures_;
};

}  // namespace layerlint::scan
