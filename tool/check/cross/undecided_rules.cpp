#include "check/cross/undecided_rules.h"

#include <algorithm>
#include <numeric>

#include "graph/doxygen_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostFilesNamed = 5;

/// Where a rule's faults can start and end.
struct Concern {
  std::vector<FileId> starts;
  std::vector<FileId> ends;
  std::vector<FileId> barriers;  ///< No faulty chain runs through them.
  bool direct = false;
};

class ConcernFinder {
 public:
  ConcernFinder(const Graph& graph, FileSets& sets) : graph_(graph), sets_(sets) {}

  Concern operator()(const ForbidRule& rule) const {
    const FileSet& to = sets_.of(rule.to);
    Concern concern{sets_.of(rule.from).files, to.files, sets_.of(rule.unlessThrough).files,
                    rule.direct};
    if (to.files.empty()) return {};
    if (to.capture.empty()) add(rule.to, concern.barriers);
    return concern;
  }

  Concern operator()(const AllowRule& rule) const {
    return {.starts = sets_.of(rule.from).files,
            .ends = allBut({&rule.from, &rule.to}),
            .direct = true};
  }

  Concern operator()(const OrderRule& rule) const {
    Concern concern;
    for (const OrderRule::Tier& tier : rule.tiers) {
      for (const SetExpression& set : tier.sets) {
        if (tier.independent || &tier != &rule.tiers.front()) add(set, concern.starts);
        if (tier.independent || &tier != &rule.tiers.back()) add(set, concern.ends);
      }
    }
    return concern;
  }

  Concern operator()(const IndependentRule& rule) const { return among(rule.sets, false); }
  Concern operator()(const AcyclicRule& rule) const { return among(rule.sets, true); }

  Concern operator()(const PrivateRule& rule) const {
    return {.starts = allBut({&rule.files, &rule.visibleTo}),
            .ends = sets_.of(rule.files).files,
            .direct = true};
  }

  Concern operator()(const BudgetRule& rule) const {
    return {sets_.of(rule.files).files, allBut({})};
  }

 private:
  void add(const SetExpression& set, std::vector<FileId>& files) const {
    const std::vector<FileId>& members = sets_.of(set).files;
    files.insert(files.end(), members.begin(), members.end());
  }

  Concern among(const std::vector<SetExpression>& sets, bool direct) const {
    Concern concern{.direct = direct};
    for (const SetExpression& set : sets) add(set, concern.starts);
    concern.ends = concern.starts;
    return concern;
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

/// By FileId: whether a faulty chain could run through it, seen from its starts or from its ends.
std::vector<bool> spread(const CheckContext& subject, const Concern& concern, bool forward) {
  const Graph& graph = subject.graph;
  std::vector<bool> barred(graph.files().size());
  for (const FileId file : concern.barriers) barred[file] = true;
  std::vector<bool> reached(graph.files().size());
  std::vector<FileId> open = forward ? concern.starts : concern.ends;
  if (forward) std::erase_if(open, [&](FileId file) { return subject.excluded[file]; });
  for (const FileId file : open) reached[file] = true;
  while (!open.empty() && !concern.direct) {
    const File& file = graph.file(open.back());
    open.pop_back();
    for (const IncludeId id : forward ? file.includes : file.includedBy) {
      const FileId next = forward ? graph.include(id).to : graph.include(id).from;
      if (reached[next] || barred[next]) continue;
      reached[next] = true;
      open.push_back(next);
    }
  }
  return reached;
}

}  // namespace

std::vector<Finding> findUndecidedRules(const CheckContext& subject, FileSets& sets) {
  const Graph& graph = subject.graph;
  const DoxygenEvidence* evidence = graph.doxygen.get();
  if (evidence == nullptr || (evidence->cutIncludes.empty() && evidence->cutIncluders.empty()))
    return {};
  std::vector<Finding> findings;
  for (const Rule& rule : subject.rules.rules) {
    if (rule.severity == Severity::Off) continue;
    const Concern concern = std::visit(ConcernFinder(graph, sets), rule.kind);
    std::vector<Note> notes;
    for (const bool forward : {true, false}) {
      const std::vector<bool> concerned = spread(subject, concern, forward);
      for (const CutFile& cut : forward ? evidence->cutIncludes : evidence->cutIncluders) {
        if (!concerned[cut.file]) continue;
        notes.push_back(
            {Note::Kind::Detail,
             {graph.file(cut.file).path, {1, 1}},
             concat(fileName(cut.origin), " leaves out ",
                    forward ? "includes of this file" : "files that include this one")});
      }
      // Forward graphs of all that the rule concerns make up for any cut in the reverse ones.
      if (std::ranges::none_of(evidence->undrawn, [&](FileId file) { return concerned[file]; }))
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
