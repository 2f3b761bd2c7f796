#include "doxygen/run/sources.h"

#include <algorithm>
#include <utility>

#include "doxygen/minimize.h"
#include "graph/source_text.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/portable_keys.h"
#include "support/text.h"

namespace layerlint::doxygen {

MinimizedSource MinimizedSource::read(std::string path, WatchedStamp stamp,
                                      const Overlays& revision) {
  if (revision.changes(path)) stamp.markRacy();
  auto contents = revision.read(path, kLargestSource);
  if (!contents) return {std::move(path), stamp};
  return {std::move(path), stamp, true, minimize(withoutByteOrderMark(std::move(*contents)))};
}

std::uint64_t MinimizedSource::hash() const {
  return readable ? hashOf(text) : 0;
}

Listing Listing::read(const std::string& path, const Overlays& revision) {
  WatchedStamp stamp = WatchedStamp::take(path);
  if (revision.changes(path)) stamp.markRacy();
  return {stamp, revision.list(path).value_or(std::vector<FolderEntry>())};
}

std::uint64_t Listing::hash() const {
  std::string names;
  for (const FolderEntry& entry : entries) {
    names += concat(entry.name, '/', static_cast<int>(entry.type));
  }
  return hashOf(names);
}

Sources::Sources(const ProjectSnapshot& snapshot, std::vector<std::string> includePath,
                 std::vector<MinimizedSource> cached, unsigned jobs)
    : snapshot_(snapshot), includePath_(std::move(includePath)), sources_(snapshot.files.size()) {
  for (MinimizedSource& minimized : cached) {
    std::string path = minimized.path;
    cached_.emplace(std::move(path), std::move(minimized));
  }
  parallelFor(sources_.size(), jobs, [&](std::size_t id, unsigned) {
    const ProjectSnapshot::Entry& entry = snapshot.files[id];
    sources_[id].realPath = joinPath(snapshot.root, entry.name);
    sources_[id].isExcluded = entry.isExcluded;
    sources_[id].isReached = !entry.isExcluded;
    sources_[id].minimized = entry.isExcluded ? MinimizedSource{sources_[id].realPath}
                                              : load(sources_[id].realPath, entry.stamp);
  });
  for (SourceId id = 0; id < sources_.size(); ++id)
    byPath_.emplace(sources_[id].minimized.path, id);
}

MinimizedSource Sources::load(std::string path, const WatchedStamp& stamp) {
  const auto found = cached_.find(path);
  if (found != cached_.end() && !found->second.stamp.mayHaveChanged(stamp.value()) &&
      !snapshot_.revision.changes(path)) {
    return std::move(found->second);
  }
  return MinimizedSource::read(std::move(path), stamp, snapshot_.revision);
}

void Sources::markReached(SourceId id) {
  Source& source = sources_[id];
  if (std::exchange(source.isReached, true)) return;
  MinimizedSource read = load(source.realPath, snapshot_.files[id].stamp);
  // `byPath_` points into the path.
  source.minimized.stamp = read.stamp;
  source.minimized.readable = read.readable;
  source.minimized.text = std::move(read.text);
  worklist_.push_back(id);
}

std::string_view Sources::portable(std::string_view path) const {
  return portablePath(snapshot_.root, path);
}

bool Sources::needsResult(SourceId id) const {
  const Source& source = sources_[id];
  return source.minimized.readable && source.realPath == source.minimized.path &&
         isWithin(source.realPath, snapshot_.root);
}

const FolderEntry* Sources::findEntry(const std::string& folder, std::string_view name) {
  auto listing = listings_.find(folder);
  if (listing == listings_.end())
    listing = listings_.emplace(folder, Listing::read(folder, snapshot_.revision)).first;
  const std::vector<FolderEntry>& entries = listing->second.entries;
  const auto found = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

Sources::Lookup Sources::findIn(std::string_view folder, std::string_view spelling) {
  Lookup lookup;
  std::string path(folder);
  const FolderEntry* entry = nullptr;
  for (const std::string_view part : split(spelling, '/')) {
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      if (entry != nullptr) lookup.traversedFolders.push_back(path);
      path = std::string(parentPath(path));
      entry = nullptr;
      continue;
    }
    entry = findEntry(path, part);
    if (entry == nullptr) return {};
    path = joinPath(path, part);
  }
  if (entry == nullptr || entry->type == FileType::Folder) return {};
  auto known = byPath_.find(path);
  if (known == byPath_.end()) {
    const WatchedStamp stamp = WatchedStamp::take(path);
    if (stamp.value().type == FileType::Folder) return {};
    sources_.push_back({load(path, stamp), resolvedPath(path)});
    known = byPath_.emplace(sources_.back().minimized.path, sources_.size() - 1).first;
    worklist_.push_back(known->second);
  }
  lookup.source = known->second;
  return lookup;
}

const Sources::Lookup& Sources::findOnIncludePath(std::string_view spelling) {
  const auto [entry, isNew] = includePathLookups_.try_emplace(std::string(spelling));
  Lookup& lookup = entry->second;
  for (std::size_t next = 0; isNew && lookup.source == kNone && next < includePath_.size();
       ++next) {
    lookup = findIn(includePath_[next], spelling);
    lookup.folder = next;
  }
  return lookup;
}

void Sources::lookUp(SourceId id, std::string_view spelling, bool quoted,
                     std::vector<UnresolvedInclude>& unresolved) {
  Source& source = sources_[id];
  const auto keep = [&](const Lookup& lookup) {
    if (lookup.source == kNone) return false;
    source.candidates.push_back(lookup.source);
    markReached(lookup.source);
    if (lookup.folder != kNone) source.usedFolders.push_back(lookup.folder);
    source.traversedFolders.insert(source.traversedFolders.end(), lookup.traversedFolders.begin(),
                                   lookup.traversedFolders.end());
    return true;
  };
  // Even an angled include is pointed at the file beside it, but its macros come from the path.
  const bool liesBeside = keep(findIn(parentPath(source.minimized.path), spelling));
  if (liesBeside && quoted) return;
  if (!keep(findOnIncludePath(spelling))) unresolved.push_back({id, spelling, liesBeside});
}

void Sources::addEndingMatches(const std::vector<UnresolvedInclude>& unresolved) {
  auto& reversed = reversedPaths_;
  const auto sorted = static_cast<std::ptrdiff_t>(reversed.size());
  while (reversed.size() < sources_.size()) {
    const std::string& path = sources_[reversed.size()].minimized.path;
    reversed.emplace_back(std::string(path.rbegin(), path.rend()), reversed.size());
  }
  std::ranges::sort(reversed.begin() + sorted, reversed.end());
  std::ranges::inplace_merge(reversed, reversed.begin() + sorted);
  for (const auto& [id, spelling, liesBeside] : unresolved) {
    std::string ending = normalPath(spelling);
    if (ending.find('/') == std::string::npos) ending.insert(0, "/");
    std::ranges::reverse(ending);
    auto match = std::ranges::lower_bound(reversed, ending, {},
                                          [](const auto& entry) -> auto& { return entry.first; });
    // Two matches make a name as ambiguous as all of them do.
    int taken = 0;
    for (; taken < 2 && match != reversed.end() && match->first.starts_with(ending); ++taken) {
      sources_[id].candidates.push_back((match++)->second);
    }
    // Doxygen follows no name that fits several files.
    if (taken == 1) markReached(sources_[id].candidates.back());
    if (taken == 0 && !liesBeside) sources_[id].unresolvable.push_back(spelling);
  }
}

bool Sources::addComputedSpelling(SourceId id, const std::string& spelling) {
  std::vector<std::string>& known = sources_[id].computedSpellings;
  if (std::ranges::count(known, spelling) != 0) return false;
  known.push_back(spelling);
  return true;
}

void Sources::findCandidatesOf(SourceId id, std::vector<UnresolvedInclude>& unresolved) {
  Source& source = sources_[id];
  source.candidates.clear();
  source.traversedFolders.clear();
  source.usedFolders.clear();
  source.unresolvable.clear();
  for (const MinimizedLine& line : parseMinimized(source.minimized.text)) {
    source.hasMacroInclude |= line.kind == MinimizedLine::Kind::MacroInclude;
    if (line.kind != MinimizedLine::Kind::Include) continue;
    lookUp(id, line.name(), line.operand.starts_with('"'), unresolved);
  }
  for (const std::string& spelling : source.computedSpellings)
    lookUp(id, spelling, false, unresolved);
}

void Sources::findCandidates() {
  for (SourceId id = 0; id < sources_.size(); ++id) {
    if (sources_[id].isReached) worklist_.push_back(id);
  }
  while (!worklist_.empty()) {
    std::vector<UnresolvedInclude> unresolved;
    // Each lookup may append to `worklist_`.
    for (std::size_t next = 0; next < worklist_.size();)
      findCandidatesOf(worklist_[next++], unresolved);
    worklist_.clear();
    addEndingMatches(unresolved);
  }
  for (Source& source : sources_) std::ranges::sort(source.unresolvable);
}

std::vector<MinimizedSource> Sources::takeMinimizedSources() {
  byPath_.clear();
  std::vector<MinimizedSource> minimizedSources;
  minimizedSources.reserve(sources_.size());
  for (Source& source : sources_) {
    if (source.isReached) minimizedSources.push_back(std::move(source.minimized));
  }
  return minimizedSources;
}

}  // namespace layerlint::doxygen
