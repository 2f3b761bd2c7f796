#include "graph/readers.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "support/paths.h"

namespace layerlint {

void Readers::forEachCandidate(std::span<const FileId> files,
                               const std::function<bool(CommandId)>& visit) {
  if (commandsByRoot_.empty()) {
    for (CommandId id = 0; id < graph_.commands.size(); ++id) {
      commandsByRoot_.emplace(graph_.commands[id].source, id);
      for (const FileId file : graph_.commands[id].forcedIncludes)
        commandsByRoot_.emplace(file, id);
    }
  }
  std::vector<FileId> queue(files.begin(), files.end());
  std::vector<bool> seen(graph_.files().size());
  for (const FileId file : files) seen[file] = true;
  std::vector<CommandId> commands;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    commands.clear();
    const auto [first, last] = commandsByRoot_.equal_range(queue[next]);
    for (auto root = first; root != last; ++root) commands.push_back(root->second);
    std::ranges::sort(commands);
    if (std::ranges::any_of(commands, std::cref(visit))) return;
    for (const IncludeId id : graph_.file(queue[next]).includedBy) {
      const Include& include = graph_.include(id);
      if (!include.seenByCompiler() || seen[include.from]) continue;
      seen[include.from] = true;
      queue.push_back(include.from);
    }
  }
}

bool Readers::reads(CommandId command, FileId file) {
  constexpr std::size_t kMostBitsKept = std::size_t{1} << 29;
  if (graph_.commands[command].source == file) return true;
  if (filesRead_.size() * graph_.files().size() > kMostBitsKept) filesRead_.clear();
  std::vector<bool>& read = filesRead_[command];
  if (read.empty()) {
    read.resize(graph_.files().size());
    for (const FileId id : graph_.filesReadBy(command)) read[id] = true;
  }
  return read[file];
}

bool Readers::couldTake(CommandId command, IncludeId id) {
  const Include& include = graph_.include(id);
  const File& includer = graph_.file(include.from);
  // What an outside header skips depends on the order of includes, which nobody can act on.
  if (!includer.isProject()) return isActive(include) && include.isTakenBy(command);
  const FileId resolved = resolve(graph_.commands[command].searchPath, id);
  if (resolved != kNone) return resolved == include.to;
  if (include.line == kNone || include.isTakenBy(command) || !reads(command, include.from)) {
    return true;
  }
  return std::ranges::none_of(includer.includes, [&](IncludeId other) {
    return graph_.include(other).line == include.line && graph_.include(other).isTakenBy(command);
  });
}

bool Readers::isAmbiguous(IncludeId id) {
  const Include& include = graph_.include(id);
  const File& includer = graph_.file(include.from);
  const IncludeLine* line = graph_.lineOf(include);
  if (line == nullptr || !includer.isProject() || graph_.searchPaths.size() < 2) return false;
  if (line->form == IncludeLine::Form::Quoted &&
      joinPath(parentPath(includer.path), line->spelling) == graph_.file(include.to).path) {
    return false;
  }
  if (filesByName_.empty()) {
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      filesByName_.emplace(fileName(graph_.file(file).path), file);
    }
  }
  const std::string_view spelling = line->spelling;
  const auto [known, isNew] = isShared_.try_emplace(spelling);
  if (!isNew) return known->second;
  const auto [first, last] = filesByName_.equal_range(fileName(spelling));
  const auto fits = [&](const auto& namesake) {
    return spelling.starts_with('.') || graph_.file(namesake.second).path.ends_with(spelling);
  };
  return known->second = std::count_if(first, last, fits) > 1;
}

bool Readers::wouldTake(CommandId command, IncludeId id) {
  const Include& include = graph_.include(id);
  if (!isActive(include)) return false;
  if (!dependsOnCommand(include)) return !isAmbiguous(id) || couldTake(command, id);
  if (reads(command, include.from)) return include.isTakenBy(command);
  const IncludeLine* line = graph_.lineOf(include);
  return line != nullptr && line->branch == kNone &&
         resolve(graph_.commands[command].searchPath, id) == include.to;
}

std::span<const CommandId> Readers::commandsNear(FileId file) {
  const auto pathOf = [&](CommandId command) -> std::string_view {
    return graph_.file(graph_.commands[command].source).path;
  };
  if (commandsByPath_.empty()) {
    commandsByPath_.resize(graph_.commands.size());
    std::iota(commandsByPath_.begin(), commandsByPath_.end(), 0);
    std::ranges::stable_sort(commandsByPath_, {}, pathOf);
  }
  for (std::string_view folder = parentPath(graph_.file(file).path);
       folder != graph_.root && isWithin(folder, graph_.root); folder = parentPath(folder)) {
    const std::string start = std::string(folder) + '/';
    const auto near = std::ranges::equal_range(
        commandsByPath_, std::string_view(start), {},
        [&](CommandId command) { return pathOf(command).substr(0, start.size()); });
    if (!near.empty()) return {near.begin(), near.end()};
  }
  return {};
}

std::vector<bool> Readers::signatureOf(CommandId command, std::span<const IncludeId> includes) {
  std::vector<bool> signature;
  signature.reserve(2 * includes.size());
  for (const IncludeId id : includes) {
    signature.push_back(graph_.include(id).isTakenBy(command));
    signature.push_back(couldTake(command, id));
  }
  return signature;
}

FileId Readers::resolve(std::uint32_t searchPath, IncludeId id) {
  const IncludeLine* line = graph_.lineOf(graph_.include(id));
  if (searchPath == kNone || line == nullptr || line->form == IncludeLine::Form::Macro ||
      line->keyword == IncludeLine::Keyword::IncludeNext) {
    return kNone;
  }
  const auto [entry, isNew] = resolutions_.emplace(std::uint64_t{searchPath} << 32 | id, kNone);
  FileId& found = entry->second;
  if (!isNew) return found;
  const auto lookIn = [&](std::string_view folder) {
    if (found == kNone) found = graph_.findPath(normalPath(joinPath(folder, line->spelling)));
  };
  const bool quoted = line->form == IncludeLine::Form::Quoted;
  if (quoted) lookIn(parentPath(graph_.file(graph_.include(id).from).path));
  const auto& [folders, firstAngled] = graph_.searchPaths[searchPath];
  for (std::size_t at = quoted ? 0 : firstAngled; at < folders.size(); ++at) lookIn(folders[at]);
  return found;
}

}  // namespace layerlint
