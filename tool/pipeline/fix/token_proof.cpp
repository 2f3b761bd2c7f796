#include "pipeline/fix/token_proof.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "report/fixes.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"
#include "symbols/preprocessor_inputs.h"

namespace layerlint {
namespace {

using Proposals = std::vector<Proposal*>;

bool areAll(const Proposals& proposals, Intent::Kind kind) {
  return std::ranges::all_of(proposals,
                             [&](const Proposal* each) { return each->intent().kind == kind; });
}

bool isSameCode(const TokenDigest& before, const TokenDigest& after, bool mayDropHeaders) {
  if (after.isCutShort || before.error.message != after.error.message) return false;
  if (mayDropHeaders) {
    return std::ranges::all_of(after.files, [&](const auto& file) {
      const auto old = before.files.find(file.first);
      return old != before.files.end() && old->second.tokens == file.second.tokens;
    });
  }
  return before.tokens == after.tokens && before.macros == after.macros &&
         std::ranges::equal(before.files, after.files, [](const auto& one, const auto& other) {
           return one.first == other.first && one.second.headers == other.second.headers;
         });
}

/// A translation unit, real or (under --header-only) synthetic, and the result of its last
/// comparison.
struct ProofUnit {
  std::string name;
  PreprocessorInput input;
  Proposals proposals;  ///< The fixes in the files that the unit reads.
  std::vector<std::pair<Proposal*, std::string>> refusals;
  bool isSame = false;

  bool hasRefusedProposal() const { return std::ranges::any_of(proposals, &Proposal::isRefused); }
};

class TokenProof {
 public:
  TokenProof(const scan::Scanned& scanned, const Overlays& texts, Monitor& monitor)
      : scanned_(scanned),
        graph_(scanned.graph),
        texts_(texts),
        monitor_(monitor),
        inputs_(scanned) {}

  void run(const Proposals& proposals) {
    std::vector<ProofUnit> units = unitsFor(proposals);
    // A refusal changes the text of every unit that reads the file, so those are run again.
    std::vector<ProofUnit*> open;
    open.reserve(units.size());
    for (ProofUnit& unit : units) open.push_back(&unit);
    for (Proposals left = proposals; !open.empty() && !left.empty();) {
      compareAll(open, left);
      for (ProofUnit* unit : open) {
        for (auto& [proposal, reason] : unit->refusals) proposal->refuse(std::move(reason));
      }
      for (const ProofUnit* unit : open) {
        if (Proposals kept; !unit->isSame && !unit->hasRefusedProposal()) {
          bisect(*unit, kept, unit->proposals);
        }
      }
      std::erase_if(left, std::mem_fn(&Proposal::isRefused));
      open.clear();
      for (ProofUnit& unit : units) {
        const bool hasLost = std::erase_if(unit.proposals, std::mem_fn(&Proposal::isRefused)) != 0;
        if (hasLost && !unit.proposals.empty()) open.push_back(&unit);
      }
    }

    std::set<const Proposal*> proved;
    for (const ProofUnit& unit : units) proved.insert(unit.proposals.begin(), unit.proposals.end());
    for (Proposal* proposal : proposals) {
      if (!proved.contains(proposal)) proposal->refuse(std::string(kNotRead));
    }
    monitor_.count("preprocessor runs to prove fixes", runs_);
  }

 private:
  std::vector<ProofUnit> unitsFor(const Proposals& proposals) {
    std::map<FileId, bool> files;  // And whether it gets a guard.
    for (const Proposal* proposal : proposals)
      files[proposal->file] |= proposal->intent().addsGuard;
    std::vector<ProofUnit> units;
    for (CommandId id = 0; id < graph_.commands.size(); ++id) {
      if (std::ranges::any_of(graph_.filesReadBy(id),
                              [&](FileId file) { return files.contains(file); })) {
        units.push_back({graph_.file(graph_.commands[id].source).name, inputs_.of(id)});
      }
    }
    if (!scanned_.settings.headerOnly) return units;

    std::set<std::vector<FileId>> syntheticSources;
    for (const auto& [file, getsGuard] : files) {
      syntheticSources.insert({file});
      if (getsGuard) addIncludersOf(file, syntheticSources);
    }
    for (const std::vector<FileId>& included : syntheticSources) {
      units.push_back({concat("a source that includes ", graph_.file(included.front()).name,
                              included.size() == 1
                                  ? ""
                                  : concat(" and ", counted(included.size() - 1, "other header"))),
                       inputs_.including(included)});
    }
    return units;
  }

  /// Each source by itself, and the headers together, as a user of the library may have them.
  void addIncludersOf(FileId file, std::set<std::vector<FileId>>& syntheticSources) const {
    std::set<FileId> headers;
    for (const IncludeId id : graph_.file(file).includedBy) {
      if (!isActive(graph_.include(id))) continue;
      const FileId includer = graph_.include(id).from;
      if (isSourcePath(graph_.file(includer).path)) {
        syntheticSources.insert({includer});
      } else {
        headers.insert(includer);
      }
    }
    if (!headers.empty()) syntheticSources.emplace(headers.begin(), headers.end());
  }

  /// The two texts of the project to compare: `before` with each fix's Intent::reference applied,
  /// and `after` with the fixes themselves.
  struct Versions {
    Overlays before;
    Overlays after;
    std::set<std::string> guardMacros;
  };

  Versions versionsOf(const Proposals& proposals) const {
    Versions versions = {scanned_.overlays, scanned_.overlays};
    std::deque<Fix> references;
    std::map<std::string, std::pair<std::vector<const Fix*>, std::vector<const Fix*>>> byPath;
    for (const Proposal* proposal : proposals) {
      const Intent& intent = proposal->intent();
      auto& [before, after] = byPath[proposal->path()];
      before.push_back(&references.emplace_back(Fix{.edits = intent.reference}));
      after.push_back(&proposal->fix());
      versions.guardMacros.insert({intent.addedMacro, intent.removedMacro});
    }
    for (const auto& [path, fixes] : byPath) {
      versions.before[path] = applyFixes(texts_.at(path), fixes.first).contents;
      versions.after[path] = applyFixes(texts_.at(path), fixes.second).contents;
    }
    // Clang reads no UTF-16.
    for (Overlays* overlays : {&versions.before, &versions.after}) {
      overlays->insert(texts_.begin(), texts_.end());
      for (auto& [path, text] : *overlays) text = withoutByteOrderMark(std::move(text));
    }
    return versions;
  }

  TokenDigest digest(const ProofUnit& unit, const Overlays& overlays, const Versions& versions) {
    ++runs_;
    return digestTokens(unit.input, overlays, versions.guardMacros);
  }

  bool staysSame(const ProofUnit& unit, const TokenDigest& before, const Versions& versions,
                 const Proposals& proposals) {
    return isSameCode(before, digest(unit, versions.after, versions),
                      areAll(proposals, Intent::Kind::DropsHeaders));
  }

  void compareAll(const std::vector<ProofUnit*>& units, const Proposals& proposals) {
    const Versions versions = versionsOf(proposals);
    std::atomic<std::size_t> done = 0;
    parallelFor(units.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
      monitor_.progress("proving fixes", done++, units.size());
      ProofUnit& unit = *units[index];
      const TokenDigest before = digest(unit, versions.before, versions);
      unit.proposals.clear();
      unit.refusals.clear();
      for (Proposal* proposal : proposals) {
        if (!before.isCutShort && !before.files.contains(proposal->path())) continue;
        unit.proposals.push_back(proposal);
        if (std::string reason = reasonToRefuse(*proposal, unit, before); !reason.empty()) {
          unit.refusals.emplace_back(proposal, std::move(reason));
        }
      }
      unit.isSame = unit.proposals.empty() ||
                    (unit.refusals.empty() && staysSame(unit, before, versions, unit.proposals));
    });
  }

  /// A reason to refuse the fix that the unit gives without applying it. Empty if there is none.
  std::string reasonToRefuse(const Proposal& proposal, const ProofUnit& unit,
                             const TokenDigest& before) const {
    const auto& [place, error] = before.error;
    // A missing header could contain anything, so only a fix that finds a header may have an error.
    if (before.isCutShort ||
        (!error.empty() && proposal.intent().kind != Intent::Kind::FindsHeader)) {
      return concat(unit.name, " does not preprocess (",
                    place.path.empty() ? "" : concat(pathFrom(graph_.root, place.path), ": "),
                    error, "), so no fix can be proved");
    }
    if (proposal.intent().addsGuard && before.files.at(proposal.path()).entries > 1) {
      return concat(unit.name, " reads it more than once");
    }
    return {};
  }

  /// Moves to `kept` the candidates that leave the unit's code the same, and refuses the others.
  /// Precondition: the code differs with `kept` and all candidates applied.
  void bisect(const ProofUnit& unit, Proposals& kept, std::span<Proposal* const> candidates) {
    if (candidates.size() == 1) {
      return candidates[0]->refuse(concat("the fix would change the code of ", unit.name));
    }
    const std::size_t half = candidates.size() / 2;
    const bool isFirstHarmless = tryToKeep(unit, kept, candidates.first(half));
    if (!isFirstHarmless) bisect(unit, kept, candidates.first(half));
    if (isFirstHarmless || !tryToKeep(unit, kept, candidates.subspan(half))) {
      bisect(unit, kept, candidates.subspan(half));
    }
  }

  bool tryToKeep(const ProofUnit& unit, Proposals& kept, std::span<Proposal* const> more) {
    monitor_.progress("looking for the fix that changes the code", 0, 0);
    Proposals all = kept;
    all.insert(all.end(), more.begin(), more.end());
    const Versions versions = versionsOf(all);
    if (!staysSame(unit, digest(unit, versions.before, versions), versions, all)) return false;
    kept = std::move(all);
    return true;
  }

  const scan::Scanned& scanned_;
  const Graph& graph_;
  const Overlays& texts_;
  Monitor& monitor_;
  PreprocessorInputs inputs_;
  std::atomic<std::size_t> runs_ = 0;
};

}  // namespace

void refuseUnlessSameTokens(std::vector<Proposal>& proposals, const scan::Scanner& scanner,
                            const Graph& graph, const Overlays& overlays, const Overlays& texts,
                            Monitor& monitor) {
  const bool wouldStall = scanner.metLimit();
  Proposals open;
  for (Proposal& proposal : proposals) {
    if (wouldStall) proposal.refuse("a source is past a limit, so no fix can be proved");
    if (proposal.isRefused() || proposal.intent().kind == Intent::Kind::MovesInclude) continue;
    open.push_back(&proposal);
  }
  if (open.empty()) return;
  const scan::Scanned scanned = scanner.lastScan(graph, overlays);
  TokenProof(scanned, texts, monitor).run(open);
}

}  // namespace layerlint
