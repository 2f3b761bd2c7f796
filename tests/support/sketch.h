#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "check/run_checks.h"
#include "graph/graph.h"

namespace layerlint::test {

/// A graph drawn by hand, to check rules on without a scan. The n-th include of a file is on its
/// line n, at column 10.
class Sketch {
 public:
  /// Each chain is names with spaces between: "a.cpp b.h <c>" is two includes that the compiler
  /// takes. A single name is a file.
  explicit Sketch(const std::vector<std::string>& chains = {});

  FileId file(std::string_view name);
  Include& include(std::string_view from, std::string_view to,
                   EdgeStatus status = EdgeStatus::Taken, std::string_view condition = {});
  /// `// layerlint: TEXT` on a line.
  void comment(std::string_view name, std::uint32_t line, std::string_view text);
  SourceText& textOf(std::string_view name);

  /// `rules` is what follows `version: 1`.
  CheckResult check(std::string_view rules, const Targets& targets = {}) const;
  /// As the program prints the findings, or the mistakes.
  std::string print(std::string_view rules, const Targets& targets = {}) const;
  /// "a.cpp:1" for each finding that is not suppressed, with spaces between.
  std::string places(std::string_view rules) const;

  Graph graph;

 private:
  std::map<FileId, std::shared_ptr<SourceText>> texts_;
};

}  // namespace layerlint::test
