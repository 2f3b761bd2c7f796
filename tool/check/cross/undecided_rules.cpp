#include "check/cross/undecided_rules.h"

#include <algorithm>
#include <numeric>

#include "graph/doxygen_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostFilesNamed = 5;

/// The files at which a chain that violates a rule can start and end.
struct RuleScope {
  std::vector<FileId> starts;
  std::vector<FileId> ends;
  std::vector<FileId> barriers;  ///< No violating chain runs through these.
  bool direct = false;
};

class RuleScopeFinder {
 public:
  RuleScopeFinder(const Graph& graph, FileSets& sets) : graph_(graph), sets_(sets) {}

  RuleScope operator()(const ForbidRule& rule) const {
    const FileSet& to = sets_.of(rule.to);
    RuleScope scope{sets_.of(rule.from).files, to.files, sets_.of(rule.unlessThrough).files,
                    rule.direct};
    if (to.files.empty()) return {};
    if (to.capture.empty()) add(rule.to, scope.barriers);
    return scope;
  }

  RuleScope operator()(const AllowRule& rule) const {
    return {.starts = sets_.of(rule.from).files,
            .ends = allBut({&rule.from, &rule.to}),
            .direct = true};
  }

  RuleScope operator()(const OrderRule& rule) const {
    RuleScope scope;
    for (const OrderRule::Tier& tier : rule.tiers) {
      for (const SetExpression& set : tier.sets) {
        if (tier.independent || &tier != &rule.tiers.front()) add(set, scope.starts);
        if (tier.independent || &tier != &rule.tiers.back()) add(set, scope.ends);
      }
    }
    return scope;
  }

  RuleScope operator()(const IndependentRule& rule) const { return among(rule.sets, false); }
  RuleScope operator()(const AcyclicRule& rule) const { return among(rule.sets, true); }

  RuleScope operator()(const PrivateRule& rule) const {
    return {.starts = allBut({&rule.files, &rule.visibleTo}),
            .ends = sets_.of(rule.files).files,
            .direct = true};
  }

  RuleScope operator()(const BudgetRule& rule) const {
    return {sets_.of(rule.files).files, allBut({})};
  }

  RuleScope operator()(const RequireRule& rule) const {
    return {.starts = sets_.of(rule.files).files,
            .ends = sets_.of(rule.include).files,
            .direct = rule.direct};
  }

 private:
  void add(const SetExpression& set, std::vector<FileId>& files) const {
    const std::vector<FileId>& members = sets_.of(set).files;
    files.insert(files.end(), members.begin(), members.end());
  }

  RuleScope among(const std::vector<SetExpression>& sets, bool direct) const {
    RuleScope scope{.direct = direct};
    for (const SetExpression& set : sets) add(set, scope.starts);
    scope.ends = scope.starts;
    return scope;
  }

  /// A set with a capture stands for several, so it rules out no file.
  std::vector<FileId> allBut(std::initializer_list<const SetExpression*> expressions) const {
    std::vector<FileId> files(graph_.files().size());
    std::iota(files.begin(), files.end(), 0);
    for (const SetExpression* expression : expressions) {
      const FileSet& set = sets_.of(*expression);
      if (set.capture.empty())
        std::erase_if(files, [&](FileId file) { return set.contains(file); });
    }
    return files;
  }

  const Graph& graph_;
  FileSets& sets_;
};

/// By FileId: whether a violating chain could run through the file, searching forward from the
/// starts or backward from the ends.
std::vector<bool> reachableInScope(const CheckContext& context, const RuleScope& scope,
                                   bool forward) {
  const Graph& graph = context.graph;
  std::vector<bool> isBarrier(graph.files().size());
  for (const FileId file : scope.barriers) isBarrier[file] = true;
  std::vector<bool> reached(graph.files().size());
  std::vector<FileId> worklist = forward ? scope.starts : scope.ends;
  if (forward) std::erase_if(worklist, [&](FileId file) { return context.excluded[file]; });
  for (const FileId file : worklist) reached[file] = true;
  while (!worklist.empty() && !scope.direct) {
    const File& file = graph.file(worklist.back());
    worklist.pop_back();
    for (const IncludeId id : forward ? file.includes : file.includedBy) {
      const FileId next = forward ? graph.include(id).to : graph.include(id).from;
      if (reached[next] || isBarrier[next]) continue;
      reached[next] = true;
      worklist.push_back(next);
    }
  }
  return reached;
}

}  // namespace

std::vector<Finding> findUndecidedRules(const CheckContext& context, FileSets& sets) {
  const Graph& graph = context.graph;
  const DoxygenEvidence* evidence = graph.doxygen.get();
  if (evidence == nullptr || (evidence->cutIncludes.empty() && evidence->cutIncluders.empty()))
    return {};
  std::vector<Finding> findings;
  for (const Rule& rule : context.rules.rules) {
    if (rule.severity == Severity::Off) continue;
    const RuleScope scope = std::visit(RuleScopeFinder(graph, sets), rule.kind);
    std::vector<Note> notes;
    for (const bool forward : {true, false}) {
      const std::vector<bool> isInScope = reachableInScope(context, scope, forward);
      for (const CutFile& truncated : forward ? evidence->cutIncludes : evidence->cutIncluders) {
        if (!isInScope[truncated.file]) continue;
        notes.push_back(
            {Note::Kind::Detail,
             {graph.file(truncated.file).path, {1, 1}},
             concat(fileName(truncated.origin), " leaves out ",
                    forward ? "includes of this file" : "files that include this one")});
      }
      // If every file in the rule's scope has a forward graph, truncated reverse graphs lose
      // nothing.
      if (std::ranges::none_of(evidence->undrawn, [&](FileId file) { return isInScope[file]; }))
        break;
    }
    if (notes.empty()) continue;
    const std::size_t count = notes.size();
    notes.resize(std::min(count, kMostFilesNamed));
    findings.push_back(
        {.location = rule.location,
         .message = concat("the rule '", rule.name, "' is undecided: Doxygen's graphs were cut at ",
                           counted(count, "file"),
                           " that it concerns; give --doxygen the XML, or raise "
                           "DOT_GRAPH_MAX_NODES and set MAX_DOT_GRAPH_DEPTH = 0"),
         .notes = std::move(notes),
         .identity = {.subject = rule.name},
         .isGap = true});
  }
  return findings;
}

}  // namespace layerlint
