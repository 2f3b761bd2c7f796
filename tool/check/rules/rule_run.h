#pragma once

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

/// What all rules share in one run.
struct RuleContext {
  RuleContext(const CheckContext& subject, FileSets& sets, AllowComments& comments);

  const CheckContext& subject;
  FileSets& sets;
  AllowComments& comments;
  TranslationUnitView readers;
  Digraph hops;  ///< The includes that a chain may run through.
  Digraph hopsBackward;
  std::vector<IncludeId> mapReaches;  ///< All that stand for a Doxygen map without edges.

  std::vector<Finding> findings;
  std::vector<std::string> notices;
  std::vector<Suppression> unusedExceptions;
};

/// The checking of one rule: its sets, its exceptions and its findings.
class RuleRun {
 public:
  RuleRun(RuleContext& context, const Rule& rule);

  RuleContext& context() const { return context_; }
  const Graph& graph() const { return context_.subject.graph; }
  const FileSet& set(const SetExpression& expression) const { return context_.sets.of(expression); }
  /// Whether findings may sit in it.
  bool isOurs(FileId file) const;

  /// A mistake in the rule that only the graph shows.
  void refuse(std::string_view problem);
  /// Says so if there are maps without edges: they cannot show what the rule asks.
  void needLines();

  /// Records that the sets leave room for a fault: in a file where findings may sit, or else only
  /// in an excluded one. A rule with no room of the first kind gets a notice.
  void couldFail(bool inOurs) { (inOurs ? couldFailInOurs_ : couldFailInExcluded_) = true; }
  void couldFailIn(FileId file) { couldFail(isOurs(file)); }

  bool hasExcuses() const { return !exceptions_.empty() || hasComments_; }
  /// The entries of `except` whose `from` has the file.
  std::span<const std::uint32_t> exceptionsFrom(FileId file) const;
  /// What excuses the include, or a chain between two files; null if nothing does. Ask only about
  /// what would otherwise be a fault: the answer counts as used.
  const Suppression* excuseFor(IncludeId id);
  const Suppression* excuseFor(FileId from, FileId to);

  /// Adds the rule's name, severity and reason.
  void report(Finding finding, const Suppression* excuse = nullptr);
  /// Reports one include that breaks the rule by itself.
  void reportInclude(IncludeId id, std::string message);

  /// Hands the findings and the unused exceptions to the context.
  void finish();

 private:
  struct Exception {
    Suppression excuse;
    const FileSet* to;
  };

  RuleContext& context_;
  const Rule& rule_;
  bool hasComments_;
  bool refused_ = false;
  bool couldFailInOurs_ = false;
  bool couldFailInExcluded_ = false;
  std::vector<Exception> exceptions_;
  std::unordered_map<FileId, std::vector<std::uint32_t>> exceptionsFrom_;
  std::vector<Finding> findings_;
};

// Each overload is defined in the file that is named after its rule kind.
#define RULE_KIND(KEY, TYPE, READER) void check(const TYPE& rule, RuleRun& run);
#include "config/rule_kinds.def"

}  // namespace layerlint
