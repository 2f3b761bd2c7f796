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
  explicit AllowComments(const CheckContext& context);

  bool anyFor(std::string_view rule) const { return rules_.contains(rule); }

  /// Returns the comment that suppresses `rule` on that line, and marks it as used. Null if none.
  const Suppression* use(std::string_view rule, FileId file, std::uint32_t line);

  /// Errors for the comments that name no rule or give no reason, which suppress nothing. The
  /// caller sets Finding::rule.
  const std::vector<Finding>& malformed() const { return malformed_; }
  /// The comments in project files that are not excluded, and that use() never returned.
  std::vector<const Suppression*> unused() const;

 private:
  void read(FileId file, const AllowComment& comment, std::uint32_t line);
  void reject(FileId file, const AllowComment& comment, std::string message);
  bool isReportable(FileId file) const;

  const CheckContext& context_;
  std::deque<std::pair<FileId, Suppression>> suppressions_;
  std::multimap<std::tuple<FileId, std::uint32_t, std::string_view>, Suppression*> byLine_;
  std::set<std::string_view> rules_;
  std::vector<Finding> malformed_;
};

}  // namespace layerlint
