#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/allow_comments.h"
#include "check/check_context.h"
#include "check/file_sets.h"
#include "check/finding.h"
#include "graph/algorithms/digraph.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {

class Definitions;

/// What all rules share in one run.
struct RuleContext {
  RuleContext(const CheckContext& checkContext, FileSets& sets, AllowComments& comments);

  const CheckContext& checkContext;
  FileSets& sets;
  AllowComments& comments;
  TranslationUnitView unitView;
  Digraph hops;  ///< The includes that a chain may run through.
  Digraph hopsBackward;
  std::vector<IncludeId> mapReaches;  ///< The edges from Doxygen maps that show no edges.
  /// Made by the first rule that needs it. See check/rules/symbol_uses.h.
  std::shared_ptr<const Definitions> definitions;

  std::vector<Finding> findings;
  std::vector<std::string> notices;
  std::vector<Suppression> unusedExceptions;
  std::vector<Finding> gaps;  ///< What rules with `symbols` could not check.
};

/// The checking of one rule: its sets, its exceptions and its findings.
class RuleRun {
 public:
  RuleRun(RuleContext& context, const Rule& rule);

  RuleContext& context() const { return context_; }
  const Rule& rule() const { return rule_; }
  const Graph& graph() const { return context_.checkContext.graph; }
  const FileSet& set(const SetExpression& expression) const { return context_.sets.of(expression); }
  /// Whether findings may be reported in the file: it is not excluded.
  bool isReportable(FileId file) const;

  /// Reports an error in the rule that only the graph reveals. Only the first call counts.
  void reportError(std::string_view problem);
  /// Call this if the rule needs include lines. It adds a notice if some Doxygen maps lack edges.
  void needLines();

  /// Records that the rule's sets make a violation possible: in a file that is checked
  /// (`inReportable`), or only in an excluded file. A rule that can fail in no checked file gets a
  /// notice.
  void couldFail(bool inReportable) {
    (inReportable ? couldFailInReportable_ : couldFailInExcluded_) = true;
  }
  void couldFailIn(FileId file) { couldFail(isReportable(file)); }

  /// Records that the rule concerns a file whose symbols are not known.
  void lackSymbolsOf(FileId file) { unindexed_.push_back(file); }
  /// After finish(): whether the rule saw enough to tell that a suppression is unused.
  bool isComplete() const { return isComplete_; }

  bool hasSuppressions() const { return !exceptions_.empty() || hasComments_; }
  /// The entries of `except` whose `from` has the file.
  std::span<const std::uint32_t> exceptionsFrom(FileId file) const;
  /// The suppression for an include, or for a chain between two files; null if there is none. Call
  /// it only for a real violation, because the result is marked as used.
  const Suppression* suppressionFor(IncludeId id);
  const Suppression* suppressionFor(FileId from, FileId to);
  /// The same for the rule's allow comment on a line.
  const Suppression* commentAt(FileId file, std::uint32_t line);

  /// Adds the rule's name, severity and reason.
  void report(Finding finding, const Suppression* suppression = nullptr);
  /// Reports one include that breaks the rule by itself.
  void reportInclude(IncludeId id, std::string message);

  /// Hands the findings and the unused exceptions to the context.
  void finish();

 private:
  struct Exception {
    Suppression suppression;
    const FileSet* to;
  };

  RuleContext& context_;
  const Rule& rule_;
  bool hasComments_;
  bool hasError_ = false;
  bool couldFailInReportable_ = false;
  bool couldFailInExcluded_ = false;
  bool isComplete_ = true;
  std::vector<FileId> unindexed_;
  std::vector<Exception> exceptions_;
  std::unordered_map<FileId, std::vector<std::uint32_t>> exceptionsFrom_;
  std::vector<Finding> findings_;
};

// Each overload is defined in the file that is named after its rule kind.
#define RULE_KIND(KEY, TYPE, READER) void check(const TYPE& rule, RuleRun& run);
#include "config/rule_kinds.def"

}  // namespace layerlint
