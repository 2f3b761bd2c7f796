#include "pipeline/fix/change_proof.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "check/hygiene/headers.h"
#include "check/includes/reached_files.h"
#include "graph/symbol_index.h"
#include "pipeline/fix/line_numbers.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"
#include "symbols/preprocessor_inputs.h"
#include "symbols/program_digest.h"

namespace layerlint {
namespace {

/// A ProgramDigest without its names, since one is kept for each translation unit.
struct Meaning {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> entities;  ///< Sorted.
  std::uint64_t effects = 0;
  Diagnostic error;
};

struct EditedUnit {
  FileId file = kNone;
  CommandId command = kNone;  ///< kNone for a header alone.
  std::vector<FileId> reads;  ///< Sorted.
  std::optional<Meaning> before;
  std::uint64_t proved = 0;  ///< The signature of the edits that it has passed with.
};

/// 0 if the edits leave the unit as it is.
std::uint64_t signatureOf(const Graph& graph, const EditedUnit& unit, const EditedFiles& edited) {
  // A header alone is parsed if it is edited itself, or if no command would.
  if (unit.command == kNone && graph.file(unit.file).isRead() && !edited.contains(unit.file))
    return 0;
  std::uint64_t signature = 0;
  for (const FileId file : unit.reads) {
    if (const auto found = edited.find(file); found != edited.end())
      signature += hashOf(found->second) + file;
  }
  return signature;
}

class ChangeProof {
 public:
  ChangeProof(std::vector<Proposal>& proposals, const ChangeEdits& edits,
              const scan::Scanned& scanned, Monitor& monitor)
      : proposals_(proposals),
        edits_(edits),
        scanned_(scanned),
        graph_(scanned.graph),
        monitor_(monitor),
        inputs_(scanned) {}

  EditedFiles run() {
    current_ = std::make_shared<EditedFiles>(edits_.ofAll());
    if (!current_->empty()) findUnits();
    // A refusal changes the edits, so the units that have passed with the old ones are parsed
    // again.
    for (std::vector<EditedUnit*> open; !(open = unproved()).empty();) {
      std::atomic<std::size_t> done = 0;
      parallelFor(open.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
        monitor_.progress("proving fixes by parsing", done++, open.size());
        prove(*open[index]);
      });
    }
    monitor_.count("parses to prove fixes", parses_);
    return *current_;
  }

 private:
  void findUnits() {
    for (CommandId id = 0; id < graph_.commands.size(); ++id) {
      units_.push_back({graph_.commands[id].source, id, graph_.filesReadBy(id)});
    }
    ReachedFiles reached(graph_);
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      if (graph_.symbols->files[id].state != FileSymbols::State::Indexed ||
          graph_.file(id).compiled || (graph_.file(id).isRead() && !isOrdinaryHeader(graph_, id))) {
        continue;
      }
      reached.clear();
      reached.add(id, [&](IncludeId include) { return isTextual(graph_.include(include)); });
      units_.push_back({id, kNone, reached.files()});
    }
    for (EditedUnit& unit : units_) {
      std::erase_if(unit.reads, [&](FileId file) { return !graph_.file(file).isProject(); });
      sortUnique(unit.reads);
    }
    // Headers come first, and sources from all over the project, so that a change which many of
    // them would fail on is refused before most have been parsed with it.
    std::ranges::stable_sort(units_, {}, [&](const EditedUnit& unit) {
      return std::pair(unit.command != kNone, hashOf(graph_.file(unit.file).name));
    });
  }

  std::vector<EditedUnit*> unproved() {
    std::vector<EditedUnit*> open;
    for (EditedUnit& unit : units_) {
      const std::uint64_t signature = signatureOf(graph_, unit, *current_);
      if (signature != 0 && signature != unit.proved) open.push_back(&unit);
    }
    return open;
  }

  ProgramDigest digestOf(const EditedUnit& unit, const EditedFiles& edited) {
    Overlays overlays = scanned_.overlays;
    for (const FileId file : unit.reads) {
      const auto found = edited.find(file);
      if (found == edited.end()) continue;
      const std::lock_guard lock(mutex_);
      overlays[graph_.file(file).path] =
          withOldLineNumbers(edits_.textBefore(file), withoutByteOrderMark(found->second));
    }
    const PreprocessorInput input = [&] {
      const std::lock_guard lock(mutex_);
      return unit.command != kNone ? inputs_.of(unit.command) : inputs_.including({unit.file});
    }();
    ++parses_;
    return digestProgram(input, overlays, graph_.root);
  }

  const Meaning& meaningBefore(EditedUnit& unit) {
    if (unit.before) return *unit.before;
    const ProgramDigest digest = digestOf(unit, {});
    Meaning& meaning = unit.before.emplace(Meaning{{}, digest.effects, digest.error});
    for (const auto& [name, hashes] : digest.entities) {
      for (const std::uint64_t hash : hashes) meaning.entities.emplace_back(hashOf(name), hash);
    }
    std::ranges::sort(meaning.entities);
    return meaning;
  }

  std::string nameOf(const EditedUnit& unit) const {
    return concat(pathFrom(graph_.root, graph_.file(unit.file).path),
                  unit.command == kNone ? " alone" : "");
  }

  std::string describe(const Diagnostic& error) const {
    const std::string& path = error.location.path;
    return concat(" (", path.empty() ? "" : concat(pathFrom(graph_.root, path), ": "),
                  error.message, ')');
  }

  /// Why the edits harm the unit. Empty if they do not.
  std::string harmOf(EditedUnit& unit, const EditedFiles& edited) {
    if (signatureOf(graph_, unit, edited) == 0) return {};
    const ProgramDigest after = digestOf(unit, edited);
    // The commands that read a header show what it means.
    const bool isShownElsewhere = unit.command == kNone && graph_.file(unit.file).isRead();
    if (isShownElsewhere && after.error.message.empty()) return {};
    const Meaning& before = meaningBefore(unit);
    if (!before.error.message.empty()) {
      return isShownElsewhere ? ""
                              : concat("Clang does not compile ", nameOf(unit),
                                       describe(before.error), ", so no fix can be proved");
    }
    if (!after.error.message.empty())
      return concat(nameOf(unit), " would not compile", describe(after.error));
    if (after.effects != before.effects)
      return concat(nameOf(unit), " would define or run something else at start-up");
    // What is gone was not used. Each name that stays must mean what it did.
    for (const auto& [name, hashes] : after.entities) {
      const auto old = std::ranges::equal_range(before.entities, hashOf(name), {},
                                                &std::pair<std::uint64_t, std::uint64_t>::first);
      for (const std::uint64_t hash : hashes) {
        if (!old.empty() && !std::ranges::binary_search(old, std::pair(old.front().first, hash))) {
          return concat('\'', name, "' would mean something else in ", nameOf(unit));
        }
      }
    }
    return {};
  }

  void prove(EditedUnit& unit) {
    for (;;) {
      std::unique_lock lock(mutex_);
      const std::shared_ptr<const EditedFiles> edited = current_;
      std::vector<Proposal*> suspects = suspectsFor(unit);
      lock.unlock();
      std::string harm = harmOf(unit, *edited);
      if (harm.empty()) {
        unit.proved = signatureOf(graph_, unit, *edited);
        return;
      }
      if (unit.before->error.message.empty()) narrow(unit, suspects, harm);
      lock.lock();
      for (Proposal* proposal : suspects) proposal->refuse(harm);
      current_ = std::make_shared<EditedFiles>(edits_.ofAll());
    }
  }

  /// An edit in a file comes from a proposal in that file, or in one that it includes.
  std::vector<Proposal*> suspectsFor(const EditedUnit& unit) const {
    ReachedFiles reached(graph_);
    for (const FileId file : unit.reads) {
      reached.add(file, [&](IncludeId include) { return isTextual(graph_.include(include)); });
    }
    std::vector<Proposal*> suspects;
    for (Proposal& proposal : proposals_) {
      if (!proposal.isRefused() && reached.contains(proposal.file)) suspects.push_back(&proposal);
    }
    return suspects;
  }

  /// Leaves one suspect: the first with which those before it do harm.
  void narrow(EditedUnit& unit, std::vector<Proposal*>& suspects, std::string& harm) {
    // Of two that do harm only together, the one in the source costs the least to give up.
    std::ranges::stable_partition(
        suspects, [&](const Proposal* proposal) { return proposal->file != unit.file; });
    std::size_t harmless = 0;
    std::size_t harmful = suspects.size();
    while (harmful - harmless > 1) {
      const std::size_t middle = (harmless + harmful) / 2;
      std::unique_lock lock(mutex_);
      const EditedFiles edited =
          edits_.ofSome({suspects.begin(), suspects.begin() + middle}, unit.reads);
      lock.unlock();
      std::string found = harmOf(unit, edited);
      (found.empty() ? harmless : harmful) = middle;
      if (!found.empty()) harm = std::move(found);
    }
    suspects = {suspects.at(harmful - 1)};
  }

  std::vector<Proposal>& proposals_;
  const ChangeEdits& edits_;
  const scan::Scanned& scanned_;
  const Graph& graph_;
  Monitor& monitor_;
  std::vector<EditedUnit> units_;
  std::atomic<std::size_t> parses_ = 0;
  std::mutex mutex_;  ///< For the proposals, the edits and these two.
  PreprocessorInputs inputs_;
  std::shared_ptr<const EditedFiles> current_;
};

}  // namespace

EditedFiles proveChanges(std::vector<Proposal>& proposals, const ChangeEdits& edits,
                         const scan::Scanned& scanned, Monitor& monitor) {
  return ChangeProof(proposals, edits, scanned, monitor).run();
}

}  // namespace layerlint
