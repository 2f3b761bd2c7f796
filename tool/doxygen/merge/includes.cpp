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
  const DoxygenFile* statement = nullptr;
  const Document* document = nullptr;  ///< Doxygen's target, even if no file here matches it.
};

std::vector<DoxygenEdge> claimsIn(const FileEvidence& account, bool scanned) {
  std::vector<DoxygenEdge> claims;
  for (const DoxygenFile& statement : account.statements) {
    if (statement.document->coverage < account.coverage) continue;
    const auto add = [&](std::string_view spelling, DocumentId target) {
      claims.push_back({spelling, statement.fileOf(target), &statement,
                        target == kNone ? nullptr : &statement.output->documents[target]});
    };
    claims.reserve(statement.document->includes.size());
    for (const DirectEdge& mention : statement.document->includes)
      add(mention.spelling, mention.target);
    if (!scanned || account.coverage != Completeness::Partial) continue;
    std::set<DocumentId> added;  // A forward and a reverse map may both have it.
    for (const TransitiveEdge& reach : statement.document->reaches) {
      if (reach.direct && added.insert(reach.target).second) add({}, reach.target);
    }
  }
  return claims;
}

class FileMerger {
 public:
  FileMerger(Merger& merger, FileId id)
      : merger_(merger),
        graph_(merger.graph),
        id_(id),
        account_(merger.accounts[id]),
        text_(graph_.file(id).text.get()),
        claims_(claimsIn(account_, merger.scanned)),
        lines_(graph_.file(id)),
        seen_(text_ != nullptr ? text_->includes.size() : 0) {
    byLine_.reserve(file().includes.size());
    for (const IncludeId include : file().includes)
      byLine_.emplace_back(graph_.include(include).line, include);
    std::ranges::sort(byLine_);
    targets_.reserve(claims_.size());
    for (const DoxygenEdge& claim : claims_) targets_.push_back(claim.target);
    std::ranges::sort(targets_);
  }

  void run() {
    if (!merger_.scanned) return takeAtItsWord();
    if (text_ == nullptr) return;
    std::vector<const DoxygenEdge*> unplaced;
    for (const DoxygenEdge& claim : claims_) {
      if (!placeByName(claim)) unplaced.push_back(&claim);
    }
    for (const DoxygenEdge* claim : unplaced) {
      if (!placeOnMacro(*claim)) reportStale(*claim);
    }
    if (file().isRead()) findMissed();
  }

 private:
  const File& file() const { return graph_.file(id_); }
  bool isClaimed(FileId target) const { return std::ranges::binary_search(targets_, target); }
  bool isOwnRun() const { return account_.statements.front().output->isOwnRun(); }

  auto includesOn(std::uint32_t line) const {
    return std::ranges::equal_range(byLine_, line, {}, &std::pair<std::uint32_t, IncludeId>::first);
  }

  std::string_view fileNameOf(const DoxygenEdge& claim) const {
    if (!claim.spelling.empty() || claim.target == kNone) return fileName(claim.spelling);
    return fileName(graph_.file(claim.target).path);
  }

  void add(FileId to, std::uint32_t line, EdgeStatus status) {
    if (!added_.emplace(line, to).second) return;
    graph_.addInclude(
        {.from = id_, .to = to, .line = line, .status = status, .seenByDoxygen = true});
  }

  std::uint32_t lineWithoutScan(const DoxygenEdge& claim) const {
    for (const LineIndex::Entry& entry : lines_.naming(fileNameOf(claim))) {
      if (text_->includes[entry.line].spelling == claim.spelling) return entry.line;
    }
    if (claim.target == kNone) return kNone;
    return bestLineFor(file(), lines_, graph_.file(claim.target), Fit::FileName);
  }

  void takeAtItsWord() {
    for (const DoxygenEdge& claim : claims_) {
      FileId to = claim.target;
      if (to == kNone && !claim.spelling.empty()) to = graph_.missingFile(claim.spelling);
      if (to == kNone && claim.document != nullptr)
        to = graph_.missingFile(shownName(*claim.document));
      if (to != kNone && to != id_) add(to, lineWithoutScan(claim), EdgeStatus::Inferred);
    }
  }

  /// Whether the line is the claim's. A graph has no spellings: there a line that leads to the
  /// target is, or else one whose own target Doxygen lacks.
  bool fits(std::uint32_t line, const DoxygenEdge& claim, bool loosely) const {
    if (!claim.spelling.empty()) return text_->includes[line].spelling == claim.spelling;
    return std::ranges::any_of(includesOn(line), [&](const auto& entry) {
      const FileId to = graph_.include(entry.second).to;
      return loosely ? !isClaimed(to) : to == claim.target;
    });
  }

  bool isActive(std::uint32_t line) const {
    return std::ranges::any_of(includesOn(line), [&](const auto& entry) {
      return graph_.include(entry.second).status <= EdgeStatus::Inferred;
    });
  }

  /// Doxygen knows fewer macros than the scan, so it is unlikely to take such a line where the scan
  /// does not.
  bool needsMacro(std::uint32_t line) const {
    const std::string condition = text_->conditionOf(text_->includes[line].branch);
    return condition.starts_with("#ifdef ") || condition.starts_with("#if defined");
  }

  /// Doxygen lists a target once, however many lines name it: those that the scan takes get it.
  bool placeByName(const DoxygenEdge& claim) {
    if (claim.spelling.empty() && claim.target == kNone) return true;
    for (const bool loosely : {false, true}) {
      std::uint32_t first = kNone;
      bool placed = false;
      for (const LineIndex::Entry& entry : lines_.naming(fileNameOf(claim))) {
        if (!fits(entry.line, claim, loosely)) continue;
        if (first == kNone ||
            std::pair(needsMacro(entry.line), entry.line) < std::pair(needsMacro(first), first)) {
          first = entry.line;
        }
        if (!isActive(entry.line)) continue;
        weigh(entry.line, claim);
        placed = true;
        if (loosely) break;
      }
      if (!placed && first != kNone) weigh(first, claim);
      if (first != kNone) return true;
    }
    return false;
  }

  bool placeOnMacro(const DoxygenEdge& claim) {
    std::uint32_t spare = kNone;
    for (std::uint32_t index = 0; index < seen_.size(); ++index) {
      const IncludeLine& line = text_->includes[index];
      if (line.form != IncludeLine::Form::Macro || text_->isNeverTaken(line)) continue;
      // A macro that Doxygen does not know is listed as if it were a file.
      if (!claim.spelling.empty() && line.spelling.starts_with(claim.spelling)) return true;
      for (const auto& [unused, id] : includesOn(index)) {
        const File& target = graph_.file(graph_.include(id).to);
        if (target.path.empty() || fileName(target.path) != fileNameOf(claim)) continue;
        weigh(index, claim);
        return true;
      }
      if (!seen_[index] && (spare == kNone || (isActive(index) && !isActive(spare)))) spare = index;
    }
    if (spare != kNone && claim.target != kNone) weigh(spare, claim);
    return spare != kNone;
  }

  void reportStale(const DoxygenEdge& claim) {
    if (isOwnRun()) return;  // The file was saved after Doxygen had read it.
    if (claim.target != kNone) add(claim.target, kNone, EdgeStatus::Refuted);
    merger_.evidence.stale.push_back({.includer = id_,
                                      .name = claim.target != kNone ? graph_.file(claim.target).name
                                                                    : std::string(claim.spelling),
                                      .origin = claim.statement->document->origin});
  }

  void promote(Include& include) const {
    if (include.status != EdgeStatus::Inactive || file().isRead()) return;
    include.status = EdgeStatus::Inferred;
    include.seenByDoxygen = true;
  }

  void weigh(std::uint32_t line, const DoxygenEdge& claim) {
    seen_[line] = true;
    if (claim.target == kNone) return weighUnresolved(line, claim);
    IncludeId rival = kNone;
    for (const auto& [unused, id] : includesOn(line)) {
      Include& include = graph_.include(id);
      if (include.to == claim.target) {
        include.seenByDoxygen = true;
        return promote(include);
      }
      if (rival == kNone || include.status < graph_.include(rival).status) rival = id;
    }
    const EdgeStatus status = file().isRead() ? EdgeStatus::Inactive : EdgeStatus::Inferred;
    if (rival == kNone) return add(claim.target, line, status);
    Include& other = graph_.include(rival);
    const File& target = graph_.file(claim.target);
    const File& guess = graph_.file(other.to);
    if (other.seenByCompiler()) {
      if (guess.kind != FileKind::Missing && (guess.isProject() || target.isProject())) {
        merger_.evidence.misresolved.push_back(
            {rival, claim.target, includeFolderOf(graph_, other)});
      }
    } else if (beatsGuess(merger_.readers, other, target)) {
      other.status = EdgeStatus::Refuted;
      return add(claim.target, line, status);
    } else {
      promote(other);
    }
    add(claim.target, line, EdgeStatus::Refuted);
  }

  void weighUnresolved(std::uint32_t line, const DoxygenEdge& claim) {
    for (const auto& [unused, id] : includesOn(line)) {
      Include& include = graph_.include(id);
      const File& target = graph_.file(include.to);
      promote(include);
      if (!target.isProject() || !target.documented || claim.document != nullptr) {
        include.seenByDoxygen = true;
      } else if (include.seenByCompiler() && !isClaimed(include.to)) {
        merger_.evidence.missed.push_back({id, Cause::Folder, includeFolderOf(graph_, include)});
      }
    }
  }

  /// A map draws an include that Doxygen did not resolve as a node without a name.
  bool mayBeNameless(const Include& include) const {
    return fitOf(file(), *graph_.lineOf(include), graph_.file(include.to)) != Fit::Beside &&
           std::ranges::any_of(claims_, [](const DoxygenEdge& claim) {
             return claim.spelling.empty() && claim.document == nullptr;
           });
  }

  /// Doxygen knows the file that a claim means, but layerlint could not tell which it is.
  bool mayBeUnmatched() const {
    return std::ranges::any_of(claims_, [](const DoxygenEdge& claim) {
      return claim.spelling.empty() && claim.document != nullptr && claim.target == kNone &&
             claim.document->path.empty();
    });
  }

  void findMissed() {
    std::optional<CauseFinder> causes;
    for (const auto& [line, id] : byLine_) {
      Include& include = graph_.include(id);
      const File& target = graph_.file(include.to);
      if (line == kNone || seen_[line] || !include.seenByCompiler() || !target.isProject())
        continue;
      include.seenByDoxygen = isClaimed(include.to);
      if (include.seenByDoxygen || include.isSkippedByRedundantGuard ||
          account_.coverage == Completeness::Partial) {
        continue;
      }
      if (account_.coverage == Completeness::Drawn && (!target.documented || mayBeUnmatched()))
        continue;
      if (!causes) causes.emplace(graph_, id_, merger_.macros, seen_);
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
  const FileEvidence& account_;
  const SourceText* text_;
  std::vector<DoxygenEdge> claims_;
  std::vector<FileId> targets_;  ///< Of the claims, sorted.
  LineIndex lines_;
  std::vector<std::pair<std::uint32_t, IncludeId>> byLine_;  ///< The scan's includes, sorted.
  std::vector<bool> seen_;                                   ///< By line: a claim is its.
  std::set<std::pair<std::uint32_t, FileId>> added_;
};

}  // namespace

void mergeIncludes(Merger& merger, FileId file) {
  FileMerger(merger, file).run();
}

}  // namespace layerlint::doxygen
