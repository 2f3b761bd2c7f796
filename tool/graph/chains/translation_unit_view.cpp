#include "graph/chains/translation_unit_view.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "graph/header_resolver.h"
#include "support/paths.h"

namespace layerlint {
namespace {

constexpr std::size_t kFewestOnWideLine = 32;

/// The entries that are filed under a command or a file.
auto entriesOf(const std::vector<std::pair<std::uint32_t, IncludeId>>& sorted, std::uint32_t key) {
  return std::ranges::equal_range(sorted, key, {}, &std::pair<std::uint32_t, IncludeId>::first);
}

}  // namespace

void TranslationUnitView::indexRoots() {
  if (!commandsByRoot_.empty()) return;
  for (CommandId id = 0; id < graph_.commands.size(); ++id) {
    commandsByRoot_.emplace(graph_.commands[id].source, id);
    for (const FileId file : graph_.commands[id].forcedIncludes) commandsByRoot_.emplace(file, id);
  }
}

std::vector<CommandId> TranslationUnitView::commandsOfModule(FileId source, CommandId importer) {
  indexRoots();
  std::vector<CommandId> commands;
  const auto [first, last] = commandsByRoot_.equal_range(source);
  for (auto root = first; root != last; ++root) commands.push_back(root->second);
  std::ranges::sort(commands);
  const auto isElsewhere = [&](CommandId command) {
    return importer != kNone && configurationOf(command) != configurationOf(importer);
  };
  if (!std::ranges::all_of(commands, isElsewhere)) std::erase_if(commands, isElsewhere);
  return commands;
}

void TranslationUnitView::forEachCandidate(std::span<const FileId> files,
                                           const std::function<bool(CommandId)>& visit) {
  indexRoots();
  std::vector<FileId> queue(files.begin(), files.end());
  std::vector<bool> isVisited(graph_.files().size());
  for (const FileId file : files) isVisited[file] = true;
  std::vector<CommandId> commands;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    commands.clear();
    const auto [first, last] = commandsByRoot_.equal_range(queue[next]);
    for (auto root = first; root != last; ++root) commands.push_back(root->second);
    std::ranges::sort(commands);
    if (std::ranges::any_of(commands, std::cref(visit))) return;
    for (const IncludeId id : graph_.file(queue[next]).includedBy) {
      const Include& include = graph_.include(id);
      if (!include.seenByCompiler() || include.importsModule() || isVisited[include.from]) continue;
      isVisited[include.from] = true;
      queue.push_back(include.from);
    }
  }
}

bool TranslationUnitView::reads(CommandId command, FileId file) {
  constexpr std::size_t kMostBitsKept = std::size_t{1} << 29;
  if (graph_.commands[command].source == file) return true;
  if (filesRead_.size() * graph_.files().size() > kMostBitsKept) filesRead_.clear();
  std::vector<bool>& read = filesRead_[command];
  if (!read.empty()) return read[file];
  read.resize(graph_.files().size());
  std::vector<FileId> waiting = graph_.commands[command].forcedIncludes;
  waiting.push_back(graph_.commands[command].source);
  std::vector<IncludeId> storage;
  while (!waiting.empty()) {
    const FileId next = waiting.back();
    waiting.pop_back();
    if (read[next]) continue;
    read[next] = true;
    for (const IncludeId id : likelyIncludes(command, next, storage)) {
      const Include& include = graph_.include(id);
      if (!read[include.to] && include.isReadThroughBy(command)) waiting.push_back(include.to);
    }
  }
  return read[file];
}

const TranslationUnitView::WideFile* TranslationUnitView::wideFile(FileId file) {
  const std::vector<IncludeId>& includes = graph_.file(file).includes;
  if (includes.size() < kFewestOnWideLine) return nullptr;
  const auto [known, isNew] = wideFiles_.try_emplace(file);
  WideFile& wide = known->second;
  if (!isNew) return wide.lines.empty() ? nullptr : &wide;
  std::unordered_map<std::uint32_t, std::size_t> widths;
  for (const IncludeId id : includes) ++widths[graph_.include(id).line];
  for (const IncludeId id : includes) {
    const Include& include = graph_.include(id);
    if (include.line == kNone || widths[include.line] < kFewestOnWideLine) {
      wide.others.push_back(id);
      continue;
    }
    WideLine& line = wide.lines[include.line];
    line.byTarget.emplace_back(include.to, id);
    if (!include.seenByCompiler() || include.takenByDefault) {
      line.usual.push_back(id);
    } else {
      for (const CommandId command : include.exceptions) line.byTaker.emplace_back(command, id);
    }
  }
  for (auto& [index, line] : wide.lines) {
    std::ranges::sort(line.byTarget);
    std::ranges::sort(line.byTaker);
  }
  return wide.lines.empty() ? nullptr : &wide;
}

std::span<const IncludeId> TranslationUnitView::likelyIncludes(CommandId command, FileId file,
                                                               std::vector<IncludeId>& storage) {
  const WideFile* wide = wideFile(file);
  if (wide == nullptr) return graph_.file(file).includes;
  storage = wide->others;
  for (const auto& [index, line] : wide->lines) {
    storage.insert(storage.end(), line.usual.begin(), line.usual.end());
    for (const auto& [taker, id] : entriesOf(line.byTaker, command)) storage.push_back(id);
  }
  std::ranges::sort(storage);
  return storage;
}

std::vector<IncludeId> TranslationUnitView::includesFor(CommandId command, FileId file) {
  std::vector<IncludeId> includes;
  likelyIncludes(command, file, includes);
  if (command == kNone) return includes;
  for (const auto& [index, line] : wideFile(file)->lines) {
    const IncludeId any = line.byTarget.front().second;
    if (const FileId resolved = resolve(command, any); resolved != kNone) {
      for (const auto& [to, id] : entriesOf(line.byTarget, resolved)) includes.push_back(id);
    } else if (!takesLine(command, graph_.include(any))) {
      for (const auto& [to, id] : line.byTarget) includes.push_back(id);
    }
  }
  std::ranges::sort(includes);
  includes.erase(std::ranges::unique(includes).begin(), includes.end());
  return includes;
}

bool TranslationUnitView::takesLine(CommandId command, const Include& include) {
  std::vector<IncludeId> storage;
  return reads(command, include.from) &&
         std::ranges::any_of(likelyIncludes(command, include.from, storage), [&](IncludeId id) {
           return graph_.include(id).line == include.line && graph_.include(id).isTakenBy(command);
         });
}

bool TranslationUnitView::couldTake(CommandId command, IncludeId id) {
  const Include& include = graph_.include(id);
  const File& includer = graph_.file(include.from);
  // What an outside header skips depends on the order of includes, which nobody can act on.
  if (!includer.isProject()) return isActive(include) && include.isTakenBy(command);
  const FileId resolved = resolve(command, id);
  if (resolved == include.to) return true;
  // The scan's result prevails: in a file behind a symlink, a quoted name is looked up beside the
  // link.
  if (resolved != kNone) return include.isTakenBy(command) && reads(command, include.from);
  return include.line == kNone || include.isTakenBy(command) || !takesLine(command, include);
}

void TranslationUnitView::indexSpellings() {
  for (FileId file = 0; file < graph_.files().size(); ++file) {
    filesByName_.emplace(fileName(graph_.file(file).path), file);
  }
  // Behind a symlink a file has a name that its path does not show.
  for (const Include& include : graph_.includes()) {
    const IncludeLine* line = graph_.lineOf(include);
    const std::string& path = graph_.file(include.to).path;
    if (line != nullptr && line->form != IncludeLine::Form::Macro && isHop(include) &&
        !include.importsModule() && !path.empty() && !path.ends_with(line->spelling) &&
        !line->spelling.starts_with('.')) {
      isAmbiguous_[line->spelling] = true;
    }
  }
}

bool TranslationUnitView::isAmbiguous(IncludeId id) {
  const Include& include = graph_.include(id);
  const File& includer = graph_.file(include.from);
  const IncludeLine* line = graph_.lineOf(include);
  if (line == nullptr || !includer.isProject() || graph_.searchPaths.size() < 2) return false;
  if (include.importsModule()) return false;
  if (line->form == IncludeLine::Form::Quoted &&
      joinPath(parentPath(includer.path), line->spelling) == graph_.file(include.to).path) {
    return false;
  }
  if (filesByName_.empty()) indexSpellings();
  const std::string_view spelling = line->spelling;
  const auto [known, isNew] = isAmbiguous_.try_emplace(spelling);
  if (!isNew) return known->second;
  const auto [first, last] = filesByName_.equal_range(fileName(spelling));
  const auto fits = [&](const auto& sameName) {
    return spelling.starts_with('.') || graph_.file(sameName.second).path.ends_with(spelling);
  };
  return known->second = std::count_if(first, last, fits) > 1;
}

bool TranslationUnitView::wouldTake(CommandId command, IncludeId id) {
  const Include& include = graph_.include(id);
  if (!isActive(include)) return false;
  if (!dependsOnCommand(include)) return !isAmbiguous(id) || couldTake(command, id);
  if (reads(command, include.from)) return include.isTakenBy(command);
  const IncludeLine* line = graph_.lineOf(include);
  return line != nullptr && line->branch == kNone &&
         (include.importsModule() || resolve(command, id) == include.to);
}

std::span<const CommandId> TranslationUnitView::commandsNear(FileId file) {
  const auto pathOf = [&](CommandId command) -> std::string_view {
    return graph_.file(graph_.commands[command].source).path;
  };
  if (!nearestCommands_) {
    std::vector<CommandId> commands(graph_.commands.size());
    std::iota(commands.begin(), commands.end(), 0);
    std::ranges::stable_sort(commands, {}, pathOf);
    nearestCommands_.emplace(graph_.root);
    for (const CommandId id : commands) nearestCommands_->add(parentPath(pathOf(id)), id);
  }
  const NearestCommands::Folder* folder = nearestCommands_->find(graph_.file(file).path);
  if (folder == nullptr || folder->path == graph_.root) return {};
  return folder->commands;
}

std::vector<bool> TranslationUnitView::signatureOf(CommandId command,
                                                   std::span<const IncludeId> includes) {
  std::vector<bool> signature;
  signature.reserve(2 * includes.size());
  for (const IncludeId id : includes) {
    signature.push_back(graph_.include(id).isTakenBy(command));
    signature.push_back(couldTake(command, id));
  }
  return signature;
}

FileId TranslationUnitView::resolve(CommandId command, IncludeId id) {
  const std::uint32_t searchPath = graph_.commands[command].searchPath;
  const Include& include = graph_.include(id);
  const IncludeLine* line = graph_.lineOf(include);
  if (line == nullptr) return kNone;
  const auto [known, isNew] = resolutions_.try_emplace(std::uint64_t{searchPath} << 32 | id);
  if (isNew) known->second = resolveLine(graph_, searchPath, include.from, *line);
  return known->second;
}

}  // namespace layerlint
