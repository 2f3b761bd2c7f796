#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

namespace layerlint {

/// An entry of `except`, or an allow comment for one rule.
struct Suppression {
  SuppressionKind kind = SuppressionKind::None;
  std::string rule;
  std::string reason;
  Location location;
  bool used = false;

  void suppress(Finding& finding) const {
    finding.suppression = kind;
    finding.justification = reason;
  }
};

/// Every `// layerlint: allow RULE -- reason` in the graph.
class AllowComments {
 public:
  explicit AllowComments(const CheckContext& subject);

  bool anyFor(std::string_view rule) const { return rules_.contains(rule); }

  /// The comment that excuses a line from a rule, which is then marked as used; or null.
  const Suppression* use(std::string_view rule, FileId file, std::uint32_t line);

  /// Errors for the comments that name no rule or give no reason. They excuse nothing.
  const std::vector<Finding>& malformed() const { return malformed_; }
  /// Those in the project's own files that have excused nothing.
  std::vector<const Suppression*> unused() const;

 private:
  void read(FileId file, const AllowComment& comment, std::uint32_t line);
  void reject(FileId file, const AllowComment& comment, std::string message);
  bool isOurs(FileId file) const;

  const CheckContext& subject_;
  std::deque<std::pair<FileId, Suppression>> excuses_;
  std::multimap<std::tuple<FileId, std::uint32_t, std::string_view>, Suppression*> byLine_;
  std::set<std::string_view> rules_;
  std::vector<Finding> malformed_;
};

}  // namespace layerlint
