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

/// A command, or what stands in for one, and what its last run showed.
struct Unit {
  std::string name;
  PreprocessorInput input;
  Proposals proposals;  ///< Those in the files that it reads.
  std::vector<std::pair<Proposal*, std::string>> objections;
  bool isSame = false;

  bool hasLostProposal() const { return std::ranges::any_of(proposals, &Proposal::isRefused); }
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
    std::vector<Unit> units = unitsFor(proposals);
    // A refusal changes the text of every unit that reads the file, so those are run again.
    std::vector<Unit*> open;
    open.reserve(units.size());
    for (Unit& unit : units) open.push_back(&unit);
    for (Proposals left = proposals; !open.empty() && !left.empty();) {
      compareAll(open, left);
      for (Unit* unit : open) {
        for (auto& [proposal, reason] : unit->objections) proposal->refuse(std::move(reason));
      }
      for (const Unit* unit : open) {
        if (Proposals kept; !unit->isSame && !unit->hasLostProposal()) {
          bisect(*unit, kept, unit->proposals);
        }
      }
      std::erase_if(left, std::mem_fn(&Proposal::isRefused));
      open.clear();
      for (Unit& unit : units) {
        const bool hasLost = std::erase_if(unit.proposals, std::mem_fn(&Proposal::isRefused)) != 0;
        if (hasLost && !unit.proposals.empty()) open.push_back(&unit);
      }
    }

    std::set<const Proposal*> proved;
    for (const Unit& unit : units) proved.insert(unit.proposals.begin(), unit.proposals.end());
    for (Proposal* proposal : proposals) {
      if (!proved.contains(proposal)) proposal->refuse(std::string(kNotRead));
    }
    monitor_.count("preprocessor runs to prove fixes", runs_);
  }

 private:
  std::vector<Unit> unitsFor(const Proposals& proposals) {
    std::map<FileId, bool> files;  // And whether it gets a guard.
    for (const Proposal* proposal : proposals)
      files[proposal->file] |= proposal->intent().addsGuard;
    std::vector<Unit> units;
    for (CommandId id = 0; id < graph_.commands.size(); ++id) {
      if (std::ranges::any_of(graph_.filesReadBy(id),
                              [&](FileId file) { return files.contains(file); })) {
        units.push_back({graph_.file(graph_.commands[id].source).name, inputs_.of(id)});
      }
    }
    if (!scanned_.settings.headerOnly) return units;

    std::set<std::vector<FileId>> standIns;
    for (const auto& [file, getsGuard] : files) {
      standIns.insert({file});
      if (getsGuard) addIncludersOf(file, standIns);
    }
    for (const std::vector<FileId>& included : standIns) {
      units.push_back({concat("a source that includes ", graph_.file(included.front()).name,
                              included.size() == 1
                                  ? ""
                                  : concat(" and ", counted(included.size() - 1, "other header"))),
                       inputs_.including(included)});
    }
    return units;
  }

  /// Each source by itself, and the headers together, as a user of the library may have them.
  void addIncludersOf(FileId file, std::set<std::vector<FileId>>& standIns) const {
    std::set<FileId> headers;
    for (const IncludeId id : graph_.file(file).includedBy) {
      if (!isActive(graph_.include(id))) continue;
      const FileId includer = graph_.include(id).from;
      if (isSourcePath(graph_.file(includer).path)) {
        standIns.insert({includer});
      } else {
        headers.insert(includer);
      }
    }
    if (!headers.empty()) standIns.emplace(headers.begin(), headers.end());
  }

  /// What a unit is to be compared on: the project as it is, or as some fixes mean it or leave it.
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

  TokenDigest digest(const Unit& unit, const Overlays& overlays, const Versions& versions) {
    ++runs_;
    return digestTokens(unit.input, overlays, versions.guardMacros);
  }

  bool staysSame(const Unit& unit, const TokenDigest& before, const Versions& versions,
                 const Proposals& proposals) {
    return isSameCode(before, digest(unit, versions.after, versions),
                      areAll(proposals, Intent::Kind::DropsHeaders));
  }

  void compareAll(const std::vector<Unit*>& units, const Proposals& proposals) {
    const Versions versions = versionsOf(proposals);
    std::atomic<std::size_t> done = 0;
    parallelFor(units.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
      monitor_.progress("proving fixes", done++, units.size());
      Unit& unit = *units[index];
      const TokenDigest before = digest(unit, versions.before, versions);
      unit.proposals.clear();
      unit.objections.clear();
      for (Proposal* proposal : proposals) {
        if (!before.isCutShort && !before.files.contains(proposal->path())) continue;
        unit.proposals.push_back(proposal);
        if (std::string reason = objectionTo(*proposal, unit, before); !reason.empty()) {
          unit.objections.emplace_back(proposal, std::move(reason));
        }
      }
      unit.isSame = unit.proposals.empty() ||
                    (unit.objections.empty() && staysSame(unit, before, versions, unit.proposals));
    });
  }

  /// What the unit shows against a fix without trying it. Empty if nothing.
  std::string objectionTo(const Proposal& proposal, const Unit& unit,
                          const TokenDigest& before) const {
    const auto& [place, error] = before.error;
    // A header that is not found could do anything; but that is what some fixes are there to mend.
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

  /// Moves to `kept` those of the suspects that leave the unit the same, and refuses the others.
  /// The unit is known to differ with `kept` and all the suspects.
  void bisect(const Unit& unit, Proposals& kept, std::span<Proposal* const> suspects) {
    if (suspects.size() == 1) {
      return suspects[0]->refuse(concat("the fix would change the code of ", unit.name));
    }
    const std::size_t half = suspects.size() / 2;
    const bool isFirstHarmless = tryToKeep(unit, kept, suspects.first(half));
    if (!isFirstHarmless) bisect(unit, kept, suspects.first(half));
    if (isFirstHarmless || !tryToKeep(unit, kept, suspects.subspan(half))) {
      bisect(unit, kept, suspects.subspan(half));
    }
  }

  bool tryToKeep(const Unit& unit, Proposals& kept, std::span<Proposal* const> more) {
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
    if (!proposal.isRefused()) open.push_back(&proposal);
  }
  if (open.empty()) return;
  const scan::Scanned scanned = scanner.lastScan(graph, overlays);
  TokenProof(scanned, texts, monitor).run(open);
}

}  // namespace layerlint
