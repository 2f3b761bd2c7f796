// Gets Doxygen's include graph of a project, and runs Doxygen only on what has changed.
//
// Doxygen never reads the project itself. It reads a temporary copy of minimized sources, in which
// each header that an include may resolve to (a "candidate") exists at least as a placeholder. The
// result for a file is cached under a hash of everything that Doxygen was given for that file, so a
// cached result is never stale and nothing needs to be invalidated. One round has four stages:
//
//  1. Find each file's candidates, with a model of Doxygen's header search (sources.cpp).
//  2. Find the files with an include that depends on a macro which some file defines
//     (macro_use.cpp). These are "dependent", and all others "independent".
//  3. Compute the cache keys. An independent file's key covers its own copy and the paths of its
//     candidates. The dependent files share one batch with the headers that supply their macros,
//     and their keys cover that whole batch.
//  4. Run Doxygen on the files whose keys are not cached, in parallel batches (batch.cpp).
//
// A macro include can expand to a name that stage 1 did not know. That name's candidates are added,
// and another round follows.
//
// Example:
//
//   a.cpp     #include "b.h"         config.h  #define FAST 1
//             #include <vector>
//   b.h       #include "config.h"
//             #if FAST
//             #include "fast.h"
//             #endif
//
// a.cpp is independent. Its copy is the one line `#include "b.h"`, since no file can match
// <vector>. b.h is dependent, and shares a batch with config.h. An edit to the code of any of them
// changes no copy, and Doxygen does not run. A new include of a project header in a.cpp reruns
// a.cpp alone. A change to FAST reruns b.h with config.h, but not a.cpp.

#include "doxygen/run/incremental_runner.h"

#include <algorithm>
#include <unordered_set>

#include "doxygen/minimize.h"
#include "support/binary.h"
#include "support/parallel.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Kind = MinimizedLine::Kind;

/// Bounds Doxygen's memory.
constexpr std::size_t kLargestBatch = 2000;
/// Below this, another process costs more than it saves.
constexpr std::size_t kSmallestBatch = 500;
/// A macro include may supply the macro of another one, and so on.
constexpr int kMostRounds = 8;
/// A git base, or an edit that is undone, needs the results that the work tree has just replaced.
constexpr std::size_t kMostUnusedResults = 1000;

/// The includes that Doxygen is certain to list as unresolved: they are in no branch or \cond
/// section, and no file matches them. Searching for them would be half of Doxygen's work, so the
/// copy omits them and assemble() adds them back.
std::vector<std::string_view> unresolvableIncludes(const Source& source,
                                                   const std::vector<MinimizedLine>& lines) {
  std::vector<std::string_view> omitted;
  bool inGuard = !guardOf(lines).empty();
  int depth = 0;
  for (const MinimizedLine& line : lines) {
    if (line.kind == Kind::Section) break;
    if (line.kind == Kind::If) ++depth;
    if (line.kind == Kind::Else || line.kind == Kind::EndIf) inGuard &= depth > 1;
    if (line.kind == Kind::EndIf) --depth;
    if (line.kind == Kind::Include && depth == (inGuard ? 1 : 0) &&
        std::ranges::binary_search(source.unresolvable, line.name())) {
      omitted.push_back(line.name());
    }
  }
  std::ranges::sort(omitted);
  omitted.erase(std::ranges::unique(omitted).begin(), omitted.end());
  return omitted;
}

/// The copy of an independent file. Empty if it has no include left for Doxygen to resolve.
std::string independentCopy(const std::vector<MinimizedLine>& lines,
                            const std::vector<std::string_view>& omitted) {
  std::string text;
  bool includes = false;
  for (const MinimizedLine& line : lines) {
    if (line.kind == Kind::Define ||
        (line.kind == Kind::Include && std::ranges::binary_search(omitted, line.name()))) {
      continue;
    }
    includes |= line.kind == Kind::Include || line.kind == Kind::MacroInclude;
    text += line.text;
    text += '\n';
  }
  return includes ? text : std::string();
}

/// The copy of a file in the dependent batch, without the macros that affect no include.
std::string dependentCopy(const MinimizedSource& minimized, const MacroUse& use) {
  std::string text;
  std::string_view tested;
  for (const MinimizedLine& line : parseMinimized(minimized.text)) {
    // What looks like a guard changes how Doxygen treats the definitions after it.
    if (line.kind != Kind::Define || use.isRelevant(line.name()) ||
        tested.find(line.name()) != std::string_view::npos) {
      text += line.text;
      text += '\n';
    }
    tested = line.kind == Kind::If ? line.operand : std::string_view();
  }
  return text;
}

}  // namespace

IncrementalRunner::IncrementalRunner(const RunSettings& settings, Sources& sources,
                                     FileResults cached, unsigned jobs, Monitor& monitor)
    : settings_(settings), sources_(sources), jobs_(std::max(jobs, 1U)), monitor_(monitor) {
  results_.reserve(cached.size());
  for (auto& [key, result] : cached) {
    cachedKeys_.push_back(key);
    results_.emplace(key, std::move(result));
  }
}

Output IncrementalRunner::run() {
  for (int round = 0; round < kMostRounds; ++round) {
    sources_.findCandidates();
    runUncached();
    if (!addComputedSpellings()) break;
  }
  return assemble();
}

std::uint64_t IncrementalRunner::hashOfCopy(SourceId id, const std::string& text) const {
  const Source& source = sources_[id];
  BinaryWriter writer;
  // The name of the root can decide which spellings match the end of a path.
  writer(settings_.hash, sources_.nameOf(id), text, source.unresolvable, source.candidates.size());
  for (const SourceId candidate : source.candidates) writer(sources_.nameOf(candidate));
  for (const std::string& folder : source.traversedFolders) writer(sources_.portable(folder));
  // The hash of the settings leaves the root out of their macros, and such an include may spell it.
  if (source.hasMacroInclude) {
    for (const std::string& macro : settings_.predefined) {
      if (macro.find("=\"/") != std::string::npos) writer(macro);
    }
  }
  return hashOf(writer.take());
}

std::vector<Batch> IncrementalRunner::batchIndependentFiles(const MacroUse& use) {
  Batch uncached;
  bool isFirst = true;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    if (!sources_.needsResult(id) || use.dependent[id]) continue;
    const std::vector<MinimizedLine> lines = parseMinimized(sources_[id].minimized.text);
    omitted_[id] = unresolvableIncludes(sources_[id], lines);
    std::string text = independentCopy(lines, omitted_[id]);
    keys_[id] = hashOfCopy(id, text);
    // One file always goes to Doxygen, so that a broken installation is noticed in any project.
    if (!std::exchange(isFirst, false) && text.empty()) results_[keys_[id]].known = true;
    if (!results_.contains(keys_[id])) uncached.emplace_back(id, std::move(text));
  }
  const std::size_t count =
      std::max((uncached.size() + kLargestBatch - 1) / kLargestBatch,
               std::min<std::size_t>(jobs_, uncached.size() / kSmallestBatch));
  std::vector<Batch> batches(count);
  for (std::size_t at = 0; at < uncached.size(); ++at) {
    batches[at * count / uncached.size()].push_back(std::move(uncached[at]));
  }
  return batches;
}

Batch IncrementalRunner::batchDependentFiles(const MacroUse& use) {
  std::vector<SourceId> members;
  std::vector<bool> isMember(keys_.size());
  const auto add = [&](SourceId id) {
    if (!isMember[id]) members.push_back(id);
    isMember[id] = true;
  };
  for (SourceId id = 0; id < keys_.size(); ++id) {
    // The configuration headers of a library can keep Doxygen busy for minutes.
    if (use.dependent[id] && sources_.needsResult(id) && !sources_[id].isExcluded) add(id);
  }
  const std::vector<SourceId> dependents = members;
  for (std::size_t next = 0; next < members.size();) {
    for (const SourceId candidate : sources_[members[next++]].candidates) {
      if (use.suppliesMacros[candidate]) add(candidate);
    }
  }
  Batch batch;
  std::vector<std::uint64_t> hashes;
  std::ranges::sort(members);
  for (const SourceId id : members) {
    batch.emplace_back(id, dependentCopy(sources_[id].minimized, use));
    hashes.push_back(hashOfCopy(id, batch.back().second));
  }
  const std::uint64_t whole = hashOf(toBytes(hashes));
  bool cached = true;
  for (const SourceId id : dependents) {
    keys_[id] = hashOf(toBytes(whole, sources_.nameOf(id)));
    cached &= results_.contains(keys_[id]);
  }
  return cached ? Batch() : std::move(batch);
}

void IncrementalRunner::runUncached() {
  const MacroUse use = findMacroUse(sources_, settings_.predefined);
  keys_.assign(sources_.all().size(), 0);
  omitted_.assign(keys_.size(), {});
  std::vector<Batch> batches = batchIndependentFiles(use);
  Batch dependentBatch = batchDependentFiles(use);
  const bool hasDependentBatch = !dependentBatch.empty();
  if (hasDependentBatch) batches.insert(batches.begin(), std::move(dependentBatch));
  usedKeys_.insert(usedKeys_.end(), keys_.begin(), keys_.end());
  if (batches.empty()) return;

  // Doxygen parses every entry anew for each file.
  std::vector<std::string> predefined = settings_.predefined;
  std::erase_if(predefined,
                [&](const std::string& entry) { return !use.isRelevant(macroName(entry)); });
  const Monitor::Step step(monitor_, "run Doxygen");
  monitor_.progress("running Doxygen", 0, 0);
  std::vector<std::vector<FileResult>> batchResults(batches.size());
  parallelFor(batches.size(), jobs_, [&](std::size_t batch, unsigned) {
    batchResults[batch] =
        runBatch(settings_.program, batches[batch], sources_, predefined,
                 hasDependentBatch && batch == 0 ? Headers::Opened : Headers::OnlyFound);
  });
  std::size_t given = 0;
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    given += batches[batch].size();
    for (std::size_t at = 0; at < batches[batch].size(); ++at) {
      const SourceId id = batches[batch][at].first;
      const bool onlySuppliesMacros = hasDependentBatch && batch == 0 && !use.dependent[id];
      if (keys_[id] != 0 && !onlySuppliesMacros)
        results_[keys_[id]] = std::move(batchResults[batch][at]);
    }
  }
  monitor_.count("files given to Doxygen", given);
}

bool IncrementalRunner::addComputedSpellings() {
  bool hasAdded = false;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    if (keys_[id] == 0 || !sources_[id].hasMacroInclude) continue;
    const std::vector<MinimizedLine> lines = parseMinimized(sources_[id].minimized.text);
    std::unordered_set<std::string_view> written;
    for (const MinimizedLine& line : lines) {
      if (line.kind <= Kind::MacroInclude) written.insert(line.name());
    }
    for (const FileResult::Edge& item : results_.at(keys_[id]).includes) {
      if (!written.contains(item.spelling))
        hasAdded |= sources_.addComputedSpelling(id, item.spelling);
    }
  }
  return hasAdded;
}

Output IncrementalRunner::assemble() const {
  std::unordered_map<std::uint64_t, DocumentId> byPathHash;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    byPathHash.emplace(hashOf(sources_.nameOf(id)), id);
  }
  Output output;
  output.documents.resize(keys_.size());
  for (SourceId id = 0; id < keys_.size(); ++id) {
    Document& document = output.documents[id];
    document.path = sources_[id].realPath;
    if (keys_[id] == 0) continue;
    const FileResult& result = results_.at(keys_[id]);
    if (!result.known) continue;
    document.completeness = Completeness::Listed;
    document.includes.reserve(omitted_[id].size() + result.includes.size());
    for (const std::string_view spelling : omitted_[id])
      document.includes.push_back({std::string(spelling)});
    for (const FileResult::Edge& item : result.includes) {
      const auto target = byPathHash.find(item.target);
      document.includes.push_back(
          {item.spelling, target == byPathHash.end() ? kNone : target->second});
    }
  }
  return output;
}

FileResults IncrementalRunner::takeResults() {
  FileResults kept;
  const auto keep = [&](std::uint64_t key) {
    if (auto node = results_.extract(key)) kept.emplace_back(key, std::move(node.mapped()));
  };
  for (const std::uint64_t key : usedKeys_) keep(key);
  const std::size_t most = kept.size() + kMostUnusedResults;
  for (const std::uint64_t key : cachedKeys_) {
    if (kept.size() < most) keep(key);
  }
  return kept;
}

}  // namespace layerlint::doxygen
