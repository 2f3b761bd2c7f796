#include "check/includes/forbidden_includes.h"

#include <algorithm>
#include <memory>
#include <set>
#include <unordered_map>
#include <variant>

#include "check/cycle_findings.h"
#include "check/edge_findings.h"
#include "check/file_sets.h"
#include "graph/algorithms/digraph.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {
namespace {

/// Which files reach which, computed on demand.
class Reachability {
 public:
  explicit Reachability(const Graph& graph) {
    std::vector<Arc> arcs;
    for (IncludeId id = 0; id < graph.includes().size(); ++id) {
      const Include& include = graph.include(id);
      if (isActive(include)) arcs.push_back({include.from, include.to, id});
    }
    digraph_ = Digraph(graph.files().size(), arcs);
  }

  bool reaches(FileId from, FileId to) {
    if (to >= digraph_.size()) return false;
    const auto [entry, isNew] = reached_.try_emplace(from);
    if (isNew) entry->second = digraph_.reachedFrom({from});
    return entry->second[to];
  }

 private:
  Digraph digraph_;
  std::unordered_map<FileId, std::vector<bool>> reached_;
};

/// Runs the rules on a copy of the graph, in which the additions are the last includes.
class AdditionTrial {
 public:
  AdditionTrial(const Graph& graph, std::span<const std::pair<FileId, Header>> additions,
                std::span<const IncludeId> removed, Excuses excuses)
      : trial_(graph),
        before_(graph),
        firstAdded_(static_cast<IncludeId>(graph.includes().size())),
        excuses_(excuses),
        broken_(additions.size()) {
    trial_.symbols = nullptr;
    for (const auto& [file, header] : additions) add(file, header);
    for (const IncludeId id : removed) trial_.include(id).status = EdgeStatus::Refuted;
  }

  std::vector<std::string> run(const Rules& rules, const Targets& targets) {
    Reachability after(trial_);
    for (const Finding& finding : edgeFindingsOf(trial_, rules, targets)) {
      if (finding.scc != nullptr) {
        blameNewEdges(finding);
        for (const auto& outer : outerSccsOf(finding)) blameNewEdges(*outer);
      } else if (finding.spansIncludes) {
        blameGrowth(finding, after);
      } else if (const IncludeId first = firstHopOf(trial_, finding); first != kNone) {
        for (const IncludeId id : hopsToEnds(trial_, first, finding)) {
          blame(id, finding.rule, finding.suppression != SuppressionKind::None);
        }
      }
    }
    blameExceptedArcs(rules, targets);
    return std::move(broken_);
  }

 private:
  FileId fileFor(const Header& header) {
    if (header.spelling.size() < 2) return header.file;
    const std::string spelling = header.spelling.substr(1, header.spelling.size() - 2);
    const auto isSpeltSo = [&](FileId id) {
      const std::vector<std::string>& spellings = trial_.file(id).spellings;
      return std::ranges::find(spellings, spelling) != spellings.end();
    };
    if (header.file != kNone) {
      File& file = trial_.file(header.file);
      if (!file.isProject() && !isSpeltSo(header.file)) file.spellings.push_back(spelling);
      return header.file;
    }
    const auto [entry, isNew] = bySpelling_.try_emplace(spelling, 0);
    if (!isNew) return entry->second;
    FileId& id = entry->second;
    while (id < trial_.files().size() && !isSpeltSo(id)) ++id;
    if (id == trial_.files().size()) trial_.missingFile(spelling);
    return id;
  }

  /// A set such as `<zlib.h>` takes in a project file by how it is included, so the line is spelt
  /// as another one that leads there.
  IncludeLine lineFor(FileId header) const {
    for (const IncludeId id : trial_.file(header).includedBy) {
      if (const IncludeLine* line = trial_.lineOf(trial_.include(id))) {
        if (line->form != IncludeLine::Form::Angled) continue;
        return {.form = line->form, .spelling = line->spelling};
      }
    }
    return {};
  }

  void add(FileId from, const Header& header) {
    const FileId to = header.exists() ? fileFor(header) : kNone;
    if (to == kNone) {
      trial_.addInclude({.from = from, .to = from, .status = EdgeStatus::Refuted});
      return;
    }
    std::shared_ptr<SourceText>& text = texts_[from];
    File& file = trial_.file(from);
    if (text == nullptr) {
      text = std::make_shared<SourceText>(file.text != nullptr ? *file.text : SourceText());
      file.text = text;
    }
    // The line lies past the end of any file, where no allow comment applies.
    IncludeLine line = lineFor(to);
    line.hashLine = kNone / 2 + static_cast<std::uint32_t>(text->includes.size());
    line.position = {line.hashLine, 1};
    line.length = 1;
    text->includes.push_back(std::move(line));
    trial_.addInclude({.from = from,
                       .to = to,
                       .line = static_cast<std::uint32_t>(text->includes.size() - 1),
                       .status = file.isRead() ? EdgeStatus::Taken : EdgeStatus::Inferred});
  }

  void blame(IncludeId id, const std::string& rule, bool isExcused) {
    if (id < firstAdded_ || !broken_[id - firstAdded_].empty()) return;
    const Include& include = trial_.include(id);
    if (isExcused && excuses_ == Excuses::IfReachedAlready &&
        before_.reaches(include.from, include.to)) {
      return;
    }
    broken_[id - firstAdded_] = rule;
  }

  void blameNewEdges(const Finding& finding) {
    for (const StronglyConnectedComponent& part : finding.scc->scc.parts) {
      std::set<std::pair<std::uint32_t, std::uint32_t>> oldEdges;
      for (const Arc& arc : part.arcs) {
        if (arc.id < firstAdded_) oldEdges.emplace(arc.from, arc.to);
      }
      for (const Arc& arc : part.arcs) {
        if (!oldEdges.contains({arc.from, arc.to})) blame(arc.id, finding.rule, false);
      }
    }
  }

  /// A file over its budget may gain no header.
  void blameGrowth(const Finding& finding, Reachability& after) {
    const FileId file = trial_.findPath(finding.location.path);
    for (IncludeId id = firstAdded_; file != kNone && id < trial_.includes().size(); ++id) {
      const Include& include = trial_.include(id);
      if (isHop(include) && trial_.file(include.to).isProject() &&
          after.reaches(file, include.from) && !before_.reaches(file, include.to)) {
        blame(id, finding.rule, false);
      }
    }
  }

  /// An excepted arc of a cycle leaves no finding behind, not even a suppressed one.
  void blameExceptedArcs(const Rules& rules, const Targets& targets) {
    FileSets sets(trial_, rules, targets);
    for (const Rule& rule : rules.rules) {
      if (rule.severity == Severity::Off || !std::holds_alternative<AcyclicRule>(rule.kind))
        continue;
      for (const RuleException& exception : rule.exceptions) {
        const FileSet& from = sets.of(exception.from);
        const FileSet& to = sets.of(exception.to);
        for (IncludeId id = firstAdded_; id < trial_.includes().size(); ++id) {
          const Include& include = trial_.include(id);
          if (isHop(include) && from.contains(include.from) && to.contains(include.to)) {
            blame(id, rule.name, true);
          }
        }
      }
    }
  }

  Graph trial_;
  Reachability before_;
  IncludeId firstAdded_;
  Excuses excuses_;
  std::unordered_map<FileId, std::shared_ptr<SourceText>> texts_;
  std::unordered_map<std::string, FileId> bySpelling_;
  std::vector<std::string> broken_;
};

}  // namespace

std::vector<std::string> rulesForbidding(const Graph& graph, const Rules& rules,
                                         const Targets& targets,
                                         std::span<const std::pair<FileId, Header>> additions,
                                         std::span<const IncludeId> removed, Excuses excuses) {
  if (additions.empty()) return {};
  return AdditionTrial(graph, additions, removed, excuses).run(rules, targets);
}

}  // namespace layerlint
