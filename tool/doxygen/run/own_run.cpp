#include "doxygen/run/own_run.h"

#include <utility>

#include "doxygen/run/incremental_runner.h"
#include "doxygen/run/program.h"
#include "doxygen/settings.h"
#include "support/paths.h"
#include "support/portable_keys.h"
#include "support/text.h"
#include "support/watched_file.h"

namespace layerlint::doxygen {
namespace {

constexpr std::string_view kResultEntry = "doxygen-graph";
constexpr std::string_view kWorkEntry = "doxygen-work";

/// A git revision has a result of its own, so that comparing with it leaves the work tree's intact.
std::string resultEntryFor(const ProjectSnapshot& snapshot) {
  return concat(kResultEntry, snapshot.revision.isRevision ? "-revision" : "");
}

/// A file or folder as it was when the result was made.
struct CachedInput {
  std::string path;  ///< Empty for a file of the snapshot, which has its name and stamp.
  WatchedStamp stamp;
  std::uint64_t hash = 0;
  bool isRead = true;

  void fields(auto& visit) { visit(path, stamp, hash, isRead); }
};

/// All that a run needs when nothing that Doxygen reads has changed.
struct CachedGraph {
  std::uint64_t inputs = 0;        ///< A hash of the settings and of the snapshot's names.
  std::vector<CachedInput> files;  ///< By SourceId.
  std::vector<CachedInput> folders;
  Output output;

  void fields(auto& visit) { visit(inputs, files, folders, output); }
};

/// The intermediate results, which save most of the work after a change.
struct CachedWork {
  std::vector<MinimizedSource> minimizedSources;
  FileResults results;

  void fields(auto& visit) { visit(minimizedSources, results); }
};

RunSettings settingsFor(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor) {
  RunSettings settings{findProgram(request.timeoutSeconds, monitor), includePathFor(snapshot),
                       snapshot.sharedMacros};
  // Of two entries for a name Doxygen keeps the first, as a -D beats the compiler's own.
  settings.predefined.insert(settings.predefined.end(), snapshot.predefinedMacros.begin(),
                             snapshot.predefinedMacros.end());
  const WatchedStamp stamp = WatchedStamp::take(settings.program.path);
  // With a racy stamp, the time keeps any later run from matching this hash.
  BinaryWriter writer;
  writer(settings.program.path, portableStamp(stamp.value()), stamp.isRacy() ? fileClockNow() : 0,
         settings.predefined.size());
  for (const std::string& macro : settings.predefined) writer(portableMacro(snapshot.root, macro));
  for (const std::string& folder : settings.includePath)
    writer(portablePath(snapshot.root, folder));
  settings.hash = hashOf(writer.take());
  return settings;
}

std::uint64_t hashOfInputs(const RunSettings& settings, const ProjectSnapshot& snapshot) {
  BinaryWriter writer;
  writer(settings.hash, snapshot.root);
  for (const ProjectSnapshot::Entry& entry : snapshot.files) writer(entry.name, entry.isExcluded);
  return hashOf(writer.take());
}

enum class Change { None, StampsOnly, Contents };

/// Compares the result's inputs with the disk, and updates the stamps of those whose contents are
/// unchanged.
Change compareWithDisk(CachedGraph& result, const ProjectSnapshot& snapshot) {
  Change change = Change::None;
  for (std::size_t id = 0; id < result.files.size(); ++id) {
    CachedInput& file = result.files[id];
    const bool isInSnapshot = id < snapshot.files.size();
    const WatchedStamp stamp =
        isInSnapshot ? snapshot.files[id].stamp : WatchedStamp::take(file.path);
    const bool isAsOnDisk = !file.stamp.mayHaveChanged(stamp.value());
    if (!file.isRead || (isAsOnDisk && snapshot.revision.empty())) continue;
    const std::string path =
        isInSnapshot ? joinPath(snapshot.root, snapshot.files[id].name) : file.path;
    if (isAsOnDisk && !snapshot.revision.changes(path)) continue;
    const MinimizedSource source = MinimizedSource::read(path, stamp, snapshot.revision);
    if (source.hash() != file.hash) return Change::Contents;
    if (!isInSnapshot && resolvedPath(path) != result.output.documents[id].path)
      return Change::Contents;
    file.stamp = source.stamp;
    if (!snapshot.revision.changes(path)) change = Change::StampsOnly;
  }
  for (CachedInput& folder : result.folders) {
    const bool isOverlaid = snapshot.revision.changes(folder.path);
    if (!isOverlaid && !folder.stamp.mayHaveChanged(folder.path)) continue;
    const Listing listing = Listing::read(folder.path, snapshot.revision);
    if (listing.hash() != folder.hash) return Change::Contents;
    folder.stamp = listing.stamp;
    if (!isOverlaid) change = Change::StampsOnly;
  }
  return change;
}

CachedGraph runIncrementally(const Request& request, const RunSettings& settings,
                             const ProjectSnapshot& snapshot, Monitor& monitor) {
  CachedWork work = request.cache.load<CachedWork>(kWorkEntry).value_or(CachedWork());
  // A revision starts from the work tree's results, which have all but its own changes.
  const bool isFirstRun = work.results.empty();
  Sources sources(snapshot, settings.includePath, std::move(work.minimizedSources), request.jobs);
  IncrementalRunner runner(settings, sources, std::move(work.results), request.jobs, monitor);
  CachedGraph result{.inputs = hashOfInputs(settings, snapshot), .output = runner.run()};
  if (!request.cache.enabled()) return result;
  for (const Source& source : sources.all()) {
    const MinimizedSource& minimized = source.minimized;
    const bool isInSnapshot = result.files.size() < snapshot.files.size();
    result.files.push_back(
        {isInSnapshot ? "" : minimized.path, minimized.stamp, minimized.hash(), source.isReached});
  }
  for (const auto& [path, listing] : sources.listings()) {
    result.folders.push_back({path, listing.stamp, listing.hash()});
  }
  if (!snapshot.revision.isRevision || isFirstRun) {
    request.cache.store(kWorkEntry,
                        CachedWork{sources.takeMinimizedSources(), runner.takeResults()});
  }
  request.cache.store(resultEntryFor(snapshot), result);
  return result;
}

}  // namespace

Output runOnCopy(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor) {
  const Monitor::Step step(monitor, "consult Doxygen");
  const RunSettings settings = settingsFor(request, snapshot, monitor);
  if (auto cached = request.cache.load<CachedGraph>(resultEntryFor(snapshot));
      cached && cached->inputs == hashOfInputs(settings, snapshot)) {
    const Change change = compareWithDisk(*cached, snapshot);
    if (change == Change::StampsOnly) request.cache.store(resultEntryFor(snapshot), *cached);
    if (change != Change::Contents) return std::move(cached->output);
  }
  return runIncrementally(request, settings, snapshot, monitor).output;
}

}  // namespace layerlint::doxygen
