#include "graph/graph.h"

#include <algorithm>
#include <utility>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

bool Include::isTakenBy(CommandId command) const {
  return seenByCompiler() && takenByDefault != std::ranges::binary_search(exceptions, command);
}

void Graph::reserve(std::size_t files, std::size_t includes) {
  files_.reserve(files);
  index_.reserve(files);
  includes_.reserve(includes);
}

FileId Graph::addFile(File file) {
  const auto id = static_cast<FileId>(files_.size());
  index_.emplace(file.path.empty() ? file.name : file.path, id);
  for (const std::string& copy : file.copies) index_.emplace(copy, id);
  files_.push_back(std::move(file));
  return id;
}

IncludeId Graph::addInclude(Include include) {
  const auto id = static_cast<IncludeId>(includes_.size());
  files_[include.from].includes.push_back(id);
  files_[include.to].includedBy.push_back(id);
  includes_.push_back(std::move(include));
  return id;
}

void Graph::clearFiles() {
  files_.clear();
  includes_.clear();
  index_.clear();
}

FileId Graph::findPath(std::string_view path) const {
  const auto found = index_.find(path);
  return found == index_.end() ? kNone : found->second;
}

FileId Graph::findProjectFile(std::string_view name) const {
  const FileId id = findPath(joinPath(root, name));
  return id != kNone && files_[id].isProject() ? id : kNone;
}

FileId Graph::missingFile(std::string_view spelling) {
  std::string name = concat('<', spelling, '>');
  if (const FileId id = findPath(name); id != kNone) return id;
  return addFile(
      {.name = std::move(name), .kind = FileKind::Missing, .spellings = {std::string(spelling)}});
}

FileId Graph::missingModule(std::string_view name) {
  std::string label = concat(kModulePrefix, name);
  if (const FileId id = findPath(label); id != kNone) return id;
  return addFile({.name = label,
                  .kind = FileKind::Missing,
                  .spellings = {label},
                  .modules = {{.name = std::string(name)}}});
}

const IncludeLine* Graph::lineOf(const Include& include) const {
  return include.line == kNone ? nullptr : &files_[include.from].text->includes[include.line];
}

Location Graph::locationOf(const Include& include) const {
  const std::string& path = files_[include.from].path;
  const IncludeLine* line = lineOf(include);
  return line != nullptr ? Location{path, line->position, line->length} : Location{path, {1, 1}};
}

std::string Graph::conditionOf(const Include& include) const {
  const IncludeLine* line = lineOf(include);
  if (line == nullptr) return {};
  const SourceText& text = *files_[include.from].text;
  const bool isShutByGuard =
      include.status == EdgeStatus::Inactive && line->branch == kNone && !text.guard.empty();
  return isShutByGuard ? concat("#ifndef ", text.guard) : text.conditionOf(line->branch);
}

std::vector<FileId> Graph::filesReadBy(CommandId command) const {
  std::vector<FileId> read;
  std::vector<bool> isVisited(files_.size());
  const auto reach = [&](FileId file) {
    if (!isVisited[file]) read.push_back(file);
    isVisited[file] = true;
  };
  for (const FileId forced : commands[command].forcedIncludes) reach(forced);
  reach(commands[command].source);
  std::size_t next = 0;
  while (next < read.size()) {
    for (const IncludeId id : files_[read[next++]].includes) {
      if (includes_[id].isReadThroughBy(command)) reach(includes_[id].to);
    }
  }
  return read;
}

}  // namespace layerlint
