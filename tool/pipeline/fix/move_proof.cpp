#include "pipeline/fix/move_proof.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <set>

#include "pipeline/fix/line_numbers.h"
#include "pipeline/fix/token_proof.h"
#include "report/fixes.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"
#include "symbols/preprocessor_inputs.h"
#include "symbols/program_digest.h"

namespace layerlint {
namespace {

/// A translation unit, with the moves in the files that it reads.
struct MoveUnit {
  std::string name;
  PreprocessorInput input;
  std::vector<Proposal*> proposals;
  std::string refusal;
};

class MoveProof {
 public:
  MoveProof(const scan::Scanned& scanned, const Overlays& texts, Monitor& monitor)
      : scanned_(scanned),
        graph_(scanned.graph),
        texts_(texts),
        monitor_(monitor),
        inputs_(scanned) {}

  void run(const std::multimap<FileId, Proposal*>& proposals) {
    // A unit that has lost some of its moves, as in a unity build, is proved again for the rest.
    for (std::vector<MoveUnit> units = unitsFor(proposals); !units.empty();) {
      std::atomic<std::size_t> done = 0;
      parallelFor(units.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
        monitor_.progress("proving moved includes", done++, units.size());
        units[index].refusal = reasonToRefuse(units[index]);
      });
      for (const MoveUnit& unit : units) {
        if (unit.refusal.empty()) continue;
        for (Proposal* proposal : unit.proposals) proposal->refuse(unit.refusal);
      }
      std::vector<MoveUnit> again;
      for (MoveUnit& unit : units) {
        const bool hasLost = std::erase_if(unit.proposals, std::mem_fn(&Proposal::isRefused)) != 0;
        if (hasLost && !unit.proposals.empty()) again.push_back(std::move(unit));
      }
      units = std::move(again);
    }
  }

 private:
  std::vector<MoveUnit> unitsFor(const std::multimap<FileId, Proposal*>& proposals) {
    std::vector<MoveUnit> units;
    std::set<const Proposal*> read;
    for (CommandId id = 0; id < graph_.commands.size(); ++id) {
      std::vector<Proposal*> moves;
      for (const FileId file : graph_.filesReadBy(id)) {
        const auto [first, last] = proposals.equal_range(file);
        for (auto entry = first; entry != last; ++entry) moves.push_back(entry->second);
      }
      if (moves.empty()) continue;
      read.insert(moves.begin(), moves.end());
      units.push_back({graph_.file(graph_.commands[id].source).name, inputs_.of(id), moves});
    }
    for (const auto& [file, proposal] : proposals) {
      if (read.contains(proposal)) continue;
      if (scanned_.settings.headerOnly) {
        units.push_back({graph_.file(file).name, inputs_.including({file}), {proposal}});
      } else {
        proposal->refuse(std::string(kNotRead));
      }
    }
    return units;
  }

  std::string describe(const Diagnostic& error) const {
    const std::string& path = error.location.path;
    return concat(path.empty() ? "" : concat(pathFrom(graph_.root, path), ": "), error.message);
  }

  /// Empty if the unit is the same program with its moves.
  std::string reasonToRefuse(const MoveUnit& unit) const {
    Overlays before = scanned_.overlays;
    Overlays after = scanned_.overlays;
    std::map<std::string, std::vector<const Fix*>> fixes;
    for (const Proposal* proposal : unit.proposals) {
      fixes[proposal->path()].push_back(&proposal->fix());
    }
    for (const auto& [path, ofFile] : fixes) {
      before[path] = texts_.at(path);
      after[path] = applyFixes(texts_.at(path), ofFile).contents;
    }
    // Clang reads no UTF-16.
    for (Overlays* overlays : {&before, &after}) {
      for (auto& [path, text] : *overlays) text = withoutByteOrderMark(std::move(text));
    }
    std::string reason = compareTokens(unit, before, after);
    if (!reason.empty()) return reason;
    for (const auto& [path, ofFile] : fixes)
      after[path] = withOldLineNumbers(before[path], after[path]);
    return comparePrograms(unit, before, after);
  }

  /// With the macros of the unit's own compiler. System headers share out their declarations by
  /// who comes first, so those are left to the parse.
  std::string compareTokens(const MoveUnit& unit, const Overlays& before,
                            const Overlays& after) const {
    const TokenDigest old = digestTokens(unit.input, before, {});
    if (!old.error.message.empty()) {
      return concat(unit.name, " does not preprocess (", describe(old.error),
                    "), so no fix can be proved");
    }
    const TokenDigest moved = digestTokens(unit.input, after, {});
    if (!moved.error.message.empty()) return wouldBreak(unit, moved.error);
    for (const auto& [one, other] : {std::pair(&old, &moved), std::pair(&moved, &old)}) {
      for (const auto& [path, file] : one->files) {
        if (!isWithin(path, graph_.root)) continue;
        const auto same = other->files.find(path);
        if (same == other->files.end() || same->second.tokens != file.tokens) {
          return concat("the move would change the code of ", pathFrom(graph_.root, path));
        }
      }
    }
    return {};
  }

  std::string comparePrograms(const MoveUnit& unit, const Overlays& before,
                              const Overlays& after) const {
    const ProgramDigest old = digestProgram(unit.input, before, graph_.root);
    if (!old.error.message.empty()) {
      return concat("Clang does not compile ", unit.name, " (", describe(old.error),
                    "), so no move can be proved");
    }
    const ProgramDigest moved = digestProgram(unit.input, after, graph_.root);
    if (!moved.error.message.empty()) return wouldBreak(unit, moved.error);
    if (old.initializers != moved.initializers) {
      return concat("the move would change the order in which ", unit.name,
                    " initialises its variables");
    }
    const auto [one, other] = std::ranges::mismatch(old.entities, moved.entities);
    if (one == old.entities.end() && other == moved.entities.end()) return {};
    const bool isOld =
        other == moved.entities.end() || (one != old.entities.end() && one->first <= other->first);
    return concat("the move would change the meaning or the use of '", (isOld ? one : other)->first,
                  "' in ", unit.name);
  }

  std::string wouldBreak(const MoveUnit& unit, const Diagnostic& error) const {
    return concat(unit.name, " would not compile after the move (", describe(error), ')');
  }

  const scan::Scanned& scanned_;
  const Graph& graph_;
  const Overlays& texts_;
  Monitor& monitor_;
  PreprocessorInputs inputs_;
};

}  // namespace

void refuseUnlessSameProgram(std::vector<Proposal>& proposals, const scan::Scanner& scanner,
                             const Graph& graph, const Overlays& overlays, const Overlays& texts,
                             Monitor& monitor) {
  std::multimap<FileId, Proposal*> moves;
  for (Proposal& proposal : proposals) {
    if (!proposal.isRefused() && proposal.intent().kind == Intent::Kind::MovesInclude) {
      moves.emplace(proposal.file, &proposal);
    }
  }
  if (moves.empty()) return;
  const scan::Scanned scanned = scanner.lastScan(graph, overlays);
  MoveProof(scanned, texts, monitor).run(moves);
}

}  // namespace layerlint
