#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "doxygen/merge/lines.h"
#include "doxygen/merge/merger.h"
#include "support/paths.h"

namespace layerlint::doxygen {
namespace {

using Cause = MissedInclude::Cause;

/// A direct include according to Doxygen, in the graph's terms.
struct DoxygenEdge {
  std::string_view spelling;
  FileId target = kNone;
  const DoxygenFile* doxygenFile = nullptr;
  const Document* document = nullptr;  ///< Doxygen's target, even if no file here matches it.
};

std::vector<DoxygenEdge> directEdgesOf(const FileEvidence& fileEvidence, bool scanned) {
  std::vector<DoxygenEdge> edges;
  for (const DoxygenFile& doxygenFile : fileEvidence.doxygenFiles) {
    if (doxygenFile.document->completeness < fileEvidence.completeness) continue;
    const auto add = [&](std::string_view spelling, DocumentId target) {
      edges.push_back({spelling, doxygenFile.fileOf(target), &doxygenFile,
                       target == kNone ? nullptr : &doxygenFile.output->documents[target]});
    };
    edges.reserve(doxygenFile.document->includes.size());
    for (const DirectEdge& direct : doxygenFile.document->includes)
      add(direct.spelling, direct.target);
    if (!scanned || fileEvidence.completeness != Completeness::Partial) continue;
    std::set<DocumentId> added;  // A forward and a reverse map may both have it.
    for (const TransitiveEdge& transitive : doxygenFile.document->transitiveEdges) {
      if (transitive.direct && added.insert(transitive.target).second) add({}, transitive.target);
    }
  }
  return edges;
}

class FileMerger {
 public:
  FileMerger(Merger& merger, FileId id)
      : merger_(merger),
        graph_(merger.graph),
        id_(id),
        fileEvidence_(merger.fileEvidence[id]),
        text_(graph_.file(id).text.get()),
        edges_(directEdgesOf(fileEvidence_, merger.scanned)),
        lines_(graph_.file(id)),
        isInDoxygen_(text_ != nullptr ? text_->includes.size() : 0) {
    byLine_.reserve(file().includes.size());
    for (const IncludeId include : file().includes)
      byLine_.emplace_back(graph_.include(include).line, include);
    std::ranges::sort(byLine_);
    targets_.reserve(edges_.size());
    for (const DoxygenEdge& edge : edges_) targets_.push_back(edge.target);
    std::ranges::sort(targets_);
  }

  void run() {
    if (!merger_.scanned) return addWithoutScan();
    if (text_ == nullptr) return;
    std::vector<const DoxygenEdge*> unassigned;
    for (const DoxygenEdge& edge : edges_) {
      if (!assignByName(edge) && !isImport(edge)) unassigned.push_back(&edge);
    }
    for (const DoxygenEdge* edge : unassigned) {
      if (!assignToMacroInclude(*edge)) reportStale(*edge);
    }
    if (file().isRead()) findMissed();
  }

 private:
  const File& file() const { return graph_.file(id_); }
  bool isDoxygenTarget(FileId target) const { return std::ranges::binary_search(targets_, target); }
  bool isOwnRun() const { return fileEvidence_.doxygenFiles.front().output->isOwnRun(); }

  auto includesOn(std::uint32_t line) const {
    return std::ranges::equal_range(byLine_, line, {}, &std::pair<std::uint32_t, IncludeId>::first);
  }

  std::string_view fileNameOf(const DoxygenEdge& edge) const {
    if (!edge.spelling.empty() || edge.target == kNone) return fileName(edge.spelling);
    return fileName(graph_.file(edge.target).path);
  }

  void add(FileId to, std::uint32_t line, EdgeStatus status) {
    if (!added_.emplace(line, to).second) return;
    graph_.addInclude(
        {.from = id_, .to = to, .line = line, .status = status, .seenByDoxygen = true});
  }

  std::uint32_t lineWithoutScan(const DoxygenEdge& edge) const {
    for (const LineIndex::Entry& entry : lines_.naming(fileNameOf(edge))) {
      if (text_->includes[entry.line].spelling == edge.spelling) return entry.line;
    }
    if (edge.target == kNone) return kNone;
    return bestLineFor(file(), lines_, graph_.file(edge.target), Fit::FileName);
  }

  void addWithoutScan() {
    for (const DoxygenEdge& edge : edges_) {
      FileId to = edge.target;
      if (to == kNone && !edge.spelling.empty()) to = graph_.missingFile(edge.spelling);
      if (to == kNone && edge.document != nullptr)
        to = graph_.missingFile(shownName(*edge.document));
      if (to != kNone && to != id_) add(to, lineWithoutScan(edge), EdgeStatus::Inferred);
    }
  }

  /// Whether the edge can come from the line. An edge from a drawn graph has no spelling: it fits a
  /// line that leads to its target or, if `loosely`, a line whose own target Doxygen lacks.
  bool fits(std::uint32_t line, const DoxygenEdge& edge, bool loosely) const {
    if (!edge.spelling.empty()) return text_->includes[line].spelling == edge.spelling;
    return std::ranges::any_of(includesOn(line), [&](const auto& entry) {
      const FileId to = graph_.include(entry.second).to;
      return loosely ? !isDoxygenTarget(to) : to == edge.target;
    });
  }

  bool isActive(std::uint32_t line) const {
    return std::ranges::any_of(includesOn(line), [&](const auto& entry) {
      return graph_.include(entry.second).status <= EdgeStatus::Inferred;
    });
  }

  /// Whether the line is under an #ifdef. Doxygen knows fewer macros than the scan, so it is
  /// unlikely to take such a line where the scan does not.
  bool needsMacro(std::uint32_t line) const {
    const std::string condition = text_->conditionOf(text_->includes[line].branch);
    return condition.starts_with("#ifdef ") || condition.starts_with("#if defined");
  }

  /// Assigns the edge to the lines that name its file, and returns whether there are any. Doxygen
  /// lists a target once, however many lines name it, so every line that the scan takes gets the
  /// edge.
  bool assignByName(const DoxygenEdge& edge) {
    if (edge.spelling.empty() && edge.target == kNone) return true;
    for (const bool loosely : {false, true}) {
      std::uint32_t first = kNone;
      bool isAssigned = false;
      for (const LineIndex::Entry& entry : lines_.naming(fileNameOf(edge))) {
        if (!fits(entry.line, edge, loosely)) continue;
        if (first == kNone ||
            std::pair(needsMacro(entry.line), entry.line) < std::pair(needsMacro(first), first)) {
          first = entry.line;
        }
        if (!isActive(entry.line)) continue;
        compare(entry.line, edge);
        isAssigned = true;
        if (loosely) break;
      }
      if (!isAssigned && first != kNone) compare(first, edge);
      if (first != kNone) return true;
    }
    return false;
  }

  /// Newer versions of Doxygen list imports among the includes. Only the scan decides those.
  bool isImport(const DoxygenEdge& edge) const {
    const auto leadsThere = [&](IncludeId id) {
      return graph_.include(id).isImport() && graph_.include(id).to == edge.target;
    };
    return std::ranges::any_of(file().includes, leadsThere) ||
           std::ranges::any_of(text_->includes, [&](const IncludeLine& line) {
             return line.isImport() && edge.spelling.ends_with(line.spelling);
           });
  }

  /// Assigns the edge to a macro include. Returns whether one can account for the edge.
  bool assignToMacroInclude(const DoxygenEdge& edge) {
    std::uint32_t freeLine = kNone;
    for (std::uint32_t index = 0; index < isInDoxygen_.size(); ++index) {
      const IncludeLine& line = text_->includes[index];
      if (line.form != IncludeLine::Form::Macro || line.isImport() || text_->isNeverTaken(line))
        continue;
      // A macro that Doxygen does not know is listed as if it were a file.
      if (!edge.spelling.empty() && line.spelling.starts_with(edge.spelling)) return true;
      for (const auto& [unused, id] : includesOn(index)) {
        const File& target = graph_.file(graph_.include(id).to);
        if (target.path.empty() || fileName(target.path) != fileNameOf(edge)) continue;
        compare(index, edge);
        return true;
      }
      if (!isInDoxygen_[index] && (freeLine == kNone || (isActive(index) && !isActive(freeLine))))
        freeLine = index;
    }
    if (freeLine != kNone && edge.target != kNone) compare(freeLine, edge);
    return freeLine != kNone;
  }

  void reportStale(const DoxygenEdge& edge) {
    if (isOwnRun()) return;  // The file was saved after Doxygen had read it.
    if (edge.target != kNone) add(edge.target, kNone, EdgeStatus::Refuted);
    merger_.evidence.stale.push_back(
        {.includer = id_,
         .name = edge.target != kNone ? graph_.file(edge.target).name : std::string(edge.spelling),
         .origin = edge.doxygenFile->document->origin});
  }

  /// In a file that no translation unit reads, Doxygen's choice of branch stands.
  void promote(Include& include) const {
    if (include.status != EdgeStatus::Inactive || file().isRead()) return;
    include.status = EdgeStatus::Inferred;
    include.seenByDoxygen = true;
  }

  /// Compares the edge's target with the scan's target for the line, and records the result.
  void compare(std::uint32_t line, const DoxygenEdge& edge) {
    isInDoxygen_[line] = true;
    if (edge.target == kNone) return compareUnresolved(line, edge);
    IncludeId scanInclude = kNone;
    for (const auto& [unused, id] : includesOn(line)) {
      Include& include = graph_.include(id);
      if (include.to == edge.target) {
        include.seenByDoxygen = true;
        return promote(include);
      }
      if (scanInclude == kNone || include.status < graph_.include(scanInclude).status)
        scanInclude = id;
    }
    const EdgeStatus status = file().isRead() ? EdgeStatus::Inactive : EdgeStatus::Inferred;
    if (scanInclude == kNone) return add(edge.target, line, status);
    Include& other = graph_.include(scanInclude);
    const File& target = graph_.file(edge.target);
    const File& guess = graph_.file(other.to);
    if (other.seenByCompiler()) {
      if (guess.kind != FileKind::Missing && (guess.isProject() || target.isProject())) {
        merger_.evidence.misresolved.push_back(
            {scanInclude, edge.target, includeFolderOf(graph_, other)});
      }
    } else if (isBetterThanGuess(merger_.view, other, target)) {
      other.status = EdgeStatus::Refuted;
      return add(edge.target, line, status);
    } else {
      promote(other);
    }
    add(edge.target, line, EdgeStatus::Refuted);
  }

  void compareUnresolved(std::uint32_t line, const DoxygenEdge& edge) {
    for (const auto& [unused, id] : includesOn(line)) {
      Include& include = graph_.include(id);
      const File& target = graph_.file(include.to);
      promote(include);
      if (!target.isProject() || !target.documented || edge.document != nullptr) {
        include.seenByDoxygen = true;
      } else if (include.seenByCompiler() && !isDoxygenTarget(include.to)) {
        merger_.evidence.missed.push_back({id, Cause::Folder, includeFolderOf(graph_, include)});
      }
    }
  }

  /// A map draws an include that Doxygen did not resolve as a node without a name.
  bool mayBeNameless(const Include& include) const {
    return fitOf(file(), *graph_.lineOf(include), graph_.file(include.to)) != Fit::Beside &&
           std::ranges::any_of(edges_, [](const DoxygenEdge& edge) {
             return edge.spelling.empty() && edge.document == nullptr;
           });
  }

  /// Whether an edge leads to a document that could not be matched to any file.
  bool mayBeUnmatched() const {
    return std::ranges::any_of(edges_, [](const DoxygenEdge& edge) {
      return edge.spelling.empty() && edge.document != nullptr && edge.target == kNone &&
             edge.document->path.empty();
    });
  }

  void findMissed() {
    std::optional<CauseFinder> causes;
    for (const auto& [line, id] : byLine_) {
      Include& include = graph_.include(id);
      const File& target = graph_.file(include.to);
      if (line == kNone || include.isImport() || isInDoxygen_[line] || !include.seenByCompiler() ||
          !target.isProject())
        continue;
      include.seenByDoxygen = isDoxygenTarget(include.to);
      if (include.seenByDoxygen || include.isSkippedByRedundantGuard ||
          fileEvidence_.completeness == Completeness::Partial) {
        continue;
      }
      if (fileEvidence_.completeness == Completeness::Drawn &&
          (!target.documented || mayBeUnmatched()))
        continue;
      if (!causes) causes.emplace(graph_, id_, merger_.macros, isInDoxygen_);
      MissedInclude missed = causes->explain(id);
      if (missed.cause == Cause::Age && mayBeNameless(include)) {
        missed = {id, Cause::FolderOrAge, includeFolderOf(graph_, include)};
      }
      if (!isOwnRun() || missed.cause != Cause::Age)
        merger_.evidence.missed.push_back(std::move(missed));
    }
  }

  Merger& merger_;
  Graph& graph_;
  FileId id_;
  const FileEvidence& fileEvidence_;
  const SourceText* text_;
  std::vector<DoxygenEdge> edges_;
  std::vector<FileId> targets_;  ///< Of `edges_`, sorted.
  LineIndex lines_;
  std::vector<std::pair<std::uint32_t, IncludeId>> byLine_;  ///< The scan's includes, sorted.
  std::vector<bool> isInDoxygen_;  ///< By line: an edge was assigned to it.
  std::set<std::pair<std::uint32_t, FileId>> added_;
};

}  // namespace

void mergeDirectEdges(Merger& merger, FileId file) {
  FileMerger(merger, file).run();
}

}  // namespace layerlint::doxygen
