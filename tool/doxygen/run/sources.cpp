#include "doxygen/run/sources.h"

#include <algorithm>
#include <utility>

#include "doxygen/minimize.h"
#include "graph/source_text.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {

MinimizedSource MinimizedSource::read(std::string path, const WatchedStamp& stamp) {
  auto contents = tryReadFile(path, kLargestSource);
  if (!contents) return {std::move(path), stamp};
  return {std::move(path), stamp, true, minimize(withoutByteOrderMark(std::move(*contents)))};
}

std::uint64_t MinimizedSource::hash() const {
  return readable ? hashOf(text) : 0;
}

Listing Listing::read(const std::string& path) {
  const WatchedStamp stamp = WatchedStamp::take(path);
  return {stamp, listFolder(path).value_or(std::vector<FolderEntry>())};
}

std::uint64_t Listing::hash() const {
  std::string names;
  for (const FolderEntry& entry : entries) {
    names += concat(entry.name, '/', static_cast<int>(entry.type));
  }
  return hashOf(names);
}

Sources::Sources(const ProjectSnapshot& snapshot, std::vector<std::string> includePath,
                 std::vector<MinimizedSource> remembered, unsigned jobs)
    : snapshot_(snapshot), includePath_(std::move(includePath)), sources_(snapshot.files.size()) {
  for (MinimizedSource& skeleton : remembered) {
    std::string path = skeleton.path;
    remembered_.emplace(std::move(path), std::move(skeleton));
  }
  parallelFor(sources_.size(), jobs, [&](std::size_t id, unsigned) {
    const ProjectSnapshot::Entry& entry = snapshot.files[id];
    sources_[id].realPath = joinPath(snapshot.root, entry.name);
    sources_[id].isExcluded = entry.isExcluded;
    sources_[id].isReached = !entry.isExcluded;
    sources_[id].skeleton = entry.isExcluded ? MinimizedSource{sources_[id].realPath}
                                             : recall(sources_[id].realPath, entry.stamp);
  });
  for (SourceId id = 0; id < sources_.size(); ++id) byPath_.emplace(sources_[id].skeleton.path, id);
}

MinimizedSource Sources::recall(std::string path, const WatchedStamp& stamp) {
  const auto found = remembered_.find(path);
  if (found != remembered_.end() && !found->second.stamp.mayHaveChanged(stamp.value())) {
    return std::move(found->second);
  }
  return MinimizedSource::read(std::move(path), stamp);
}

void Sources::reach(SourceId id) {
  Source& source = sources_[id];
  if (std::exchange(source.isReached, true)) return;
  MinimizedSource read = recall(source.realPath, snapshot_.files[id].stamp);
  // `byPath_` points into the path.
  source.skeleton.stamp = read.stamp;
  source.skeleton.readable = read.readable;
  source.skeleton.text = std::move(read.text);
  waiting_.push_back(id);
}

bool Sources::isSubject(SourceId id) const {
  const Source& source = sources_[id];
  return source.skeleton.readable && source.realPath == source.skeleton.path &&
         isWithin(source.realPath, snapshot_.root);
}

const FolderEntry* Sources::findEntry(const std::string& folder, std::string_view name) {
  auto listing = listings_.find(folder);
  if (listing == listings_.end()) listing = listings_.emplace(folder, Listing::read(folder)).first;
  const std::vector<FolderEntry>& entries = listing->second.entries;
  const auto found = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

Sources::Hit Sources::findIn(std::string_view folder, std::string_view spelling) {
  Hit hit;
  std::string path(folder);
  const FolderEntry* entry = nullptr;
  for (const std::string_view part : split(spelling, '/')) {
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      if (entry != nullptr) hit.detours.push_back(path);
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
    sources_.push_back({recall(path, stamp), resolvedPath(path)});
    known = byPath_.emplace(sources_.back().skeleton.path, sources_.size() - 1).first;
    waiting_.push_back(known->second);
  }
  hit.source = known->second;
  return hit;
}

const Sources::Hit& Sources::findOnIncludePath(std::string_view spelling) {
  const auto [entry, isNew] = includePathHits_.try_emplace(std::string(spelling));
  Hit& hit = entry->second;
  for (std::size_t next = 0; isNew && hit.source == kNone && next < includePath_.size(); ++next) {
    hit = findIn(includePath_[next], spelling);
    hit.folder = next;
  }
  return hit;
}

void Sources::lookUp(SourceId id, std::string_view spelling, bool quoted,
                     std::vector<Unfound>& unfound) {
  Source& source = sources_[id];
  const auto keep = [&](const Hit& hit) {
    if (hit.source == kNone) return false;
    source.candidates.push_back(hit.source);
    reach(hit.source);
    if (hit.folder != kNone) source.usedFolders.push_back(hit.folder);
    source.detours.insert(source.detours.end(), hit.detours.begin(), hit.detours.end());
    return true;
  };
  // Even an angled include is pointed at the file beside it, but its macros come from the path.
  const bool liesBeside = keep(findIn(parentPath(source.skeleton.path), spelling));
  if (liesBeside && quoted) return;
  if (!keep(findOnIncludePath(spelling))) unfound.push_back({id, spelling, liesBeside});
}

void Sources::addEndingMatches(const std::vector<Unfound>& unfound) {
  auto& reversed = reversedPaths_;
  const auto sorted = static_cast<std::ptrdiff_t>(reversed.size());
  while (reversed.size() < sources_.size()) {
    const std::string& path = sources_[reversed.size()].skeleton.path;
    reversed.emplace_back(std::string(path.rbegin(), path.rend()), reversed.size());
  }
  std::ranges::sort(reversed.begin() + sorted, reversed.end());
  std::ranges::inplace_merge(reversed, reversed.begin() + sorted);
  for (const auto& [id, spelling, liesBeside] : unfound) {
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
    if (taken == 1) reach(sources_[id].candidates.back());
    if (taken == 0 && !liesBeside) sources_[id].strangers.push_back(spelling);
  }
}

bool Sources::addComputedSpelling(SourceId id, const std::string& spelling) {
  std::vector<std::string>& known = sources_[id].computedSpellings;
  if (std::ranges::count(known, spelling) != 0) return false;
  known.push_back(spelling);
  return true;
}

void Sources::findCandidatesOf(SourceId id, std::vector<Unfound>& unfound) {
  Source& source = sources_[id];
  source.candidates.clear();
  source.detours.clear();
  source.usedFolders.clear();
  source.strangers.clear();
  for (const MinimizedLine& line : parseMinimized(source.skeleton.text)) {
    source.hasMacroInclude |= line.kind == MinimizedLine::Kind::MacroInclude;
    if (line.kind != MinimizedLine::Kind::Include) continue;
    lookUp(id, line.name(), line.operand.starts_with('"'), unfound);
  }
  for (const std::string& spelling : source.computedSpellings) lookUp(id, spelling, false, unfound);
}

void Sources::findCandidates() {
  for (SourceId id = 0; id < sources_.size(); ++id) {
    if (sources_[id].isReached) waiting_.push_back(id);
  }
  while (!waiting_.empty()) {
    std::vector<Unfound> unfound;
    // Each lookup may add to those that wait.
    for (std::size_t next = 0; next < waiting_.size();) findCandidatesOf(waiting_[next++], unfound);
    waiting_.clear();
    addEndingMatches(unfound);
  }
  for (Source& source : sources_) std::ranges::sort(source.strangers);
}

std::vector<MinimizedSource> Sources::takeSkeletons() {
  byPath_.clear();
  std::vector<MinimizedSource> skeletons;
  skeletons.reserve(sources_.size());
  for (Source& source : sources_) {
    if (source.isReached) skeletons.push_back(std::move(source.skeleton));
  }
  return skeletons;
}

}  // namespace layerlint::doxygen
