#include "doxygen/run/own_run.h"

#include <utility>

#include "doxygen/run/incremental_runner.h"
#include "doxygen/run/program.h"
#include "doxygen/settings.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/watched_file.h"

namespace layerlint::doxygen {
namespace {

constexpr std::string_view kResultEntry = "doxygen-graph";
constexpr std::string_view kWorkEntry = "doxygen-work";

/// A file or folder as it was when the result was made.
struct Watched {
  std::string path;  ///< Empty for a surveyed file: the survey has its name and its new stamp.
  WatchedStamp stamp;
  std::uint64_t hash = 0;
  bool isRead = true;

  void fields(auto& visit) { visit(path, stamp, hash, isRead); }
};

/// All that a run needs when nothing that Doxygen reads has changed.
struct Result {
  std::uint64_t inputs = 0;    ///< A hash of the settings and of the surveyed names.
  std::vector<Watched> files;  ///< By SourceId.
  std::vector<Watched> folders;
  Output output;

  void fields(auto& visit) { visit(inputs, files, folders, output); }
};

/// What spares most of the work when something has.
struct Work {
  std::vector<MinimizedSource> skeletons;
  Answers answers;

  void fields(auto& visit) { visit(skeletons, answers); }
};

RunSettings settingsFor(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor) {
  RunSettings settings{findProgram(request.timeoutSeconds, monitor), includePathFor(snapshot),
                       snapshot.sharedMacros};
  // Of two entries for a name Doxygen keeps the first, as a -D beats the compiler's own.
  settings.predefined.insert(settings.predefined.end(), snapshot.predefinedMacros.begin(),
                             snapshot.predefinedMacros.end());
  const WatchedStamp stamp = WatchedStamp::take(settings.program.path);
  // With a racy stamp, the time keeps any later run from matching this hash.
  settings.hash = hashOf(toBytes(settings.program.path, stamp, stamp.isRacy() ? fileClockNow() : 0,
                                 settings.includePath, settings.predefined));
  return settings;
}

std::uint64_t hashOfInputs(const RunSettings& settings, const ProjectSnapshot& snapshot) {
  BinaryWriter writer;
  writer(settings.hash, snapshot.root);
  for (const ProjectSnapshot::Entry& entry : snapshot.files) writer(entry.name, entry.isExcluded);
  return hashOf(writer.take());
}

enum class Change { None, StampsOnly, Contents };

/// Brings the result's stamps up to date, as long as what they stand for is the same.
Change compareWithDisk(Result& result, const ProjectSnapshot& snapshot) {
  Change change = Change::None;
  for (std::size_t id = 0; id < result.files.size(); ++id) {
    Watched& file = result.files[id];
    const bool isInSnapshot = id < snapshot.files.size();
    const WatchedStamp stamp =
        isInSnapshot ? snapshot.files[id].stamp : WatchedStamp::take(file.path);
    if (!file.isRead || !file.stamp.mayHaveChanged(stamp.value())) continue;
    const std::string path =
        isInSnapshot ? joinPath(snapshot.root, snapshot.files[id].name) : file.path;
    if (MinimizedSource::read(path, stamp).hash() != file.hash) return Change::Contents;
    if (!isInSnapshot && resolvedPath(path) != result.output.documents[id].path)
      return Change::Contents;
    file.stamp = stamp;
    change = Change::StampsOnly;
  }
  for (Watched& folder : result.folders) {
    if (!folder.stamp.mayHaveChanged(folder.path)) continue;
    const Listing listing = Listing::read(folder.path);
    if (listing.hash() != folder.hash) return Change::Contents;
    folder.stamp = listing.stamp;
    change = Change::StampsOnly;
  }
  return change;
}

Result runAfresh(const Request& request, const RunSettings& settings,
                 const ProjectSnapshot& snapshot, Monitor& monitor) {
  Work work = request.cache.load<Work>(kWorkEntry).value_or(Work());
  Sources sources(snapshot, settings.includePath, std::move(work.skeletons), request.jobs);
  IncrementalRunner runner(settings, sources, std::move(work.answers), request.jobs, monitor);
  Result result{.inputs = hashOfInputs(settings, snapshot), .output = runner.run()};
  if (!request.cache.enabled()) return result;
  for (const Source& source : sources.all()) {
    const MinimizedSource& skeleton = source.skeleton;
    const bool isInSnapshot = result.files.size() < snapshot.files.size();
    result.files.push_back(
        {isInSnapshot ? "" : skeleton.path, skeleton.stamp, skeleton.hash(), source.isReached});
  }
  for (const auto& [path, listing] : sources.listings()) {
    result.folders.push_back({path, listing.stamp, listing.hash()});
  }
  request.cache.store(kWorkEntry, Work{sources.takeSkeletons(), runner.takeAnswers()});
  request.cache.store(kResultEntry, result);
  return result;
}

}  // namespace

Output runOnCopy(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor) {
  const Monitor::Step step(monitor, "consult Doxygen");
  const RunSettings settings = settingsFor(request, snapshot, monitor);
  if (auto cached = request.cache.load<Result>(kResultEntry);
      cached && cached->inputs == hashOfInputs(settings, snapshot)) {
    const Change change = compareWithDisk(*cached, snapshot);
    if (change == Change::StampsOnly) request.cache.store(kResultEntry, *cached);
    if (change != Change::Contents) return std::move(cached->output);
  }
  return runAfresh(request, settings, snapshot, monitor).output;
}

}  // namespace layerlint::doxygen
