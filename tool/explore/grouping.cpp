#include "explore/grouping.h"

#include <algorithm>
#include <map>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {

Grouping groupByName(const Graph& graph, const std::function<std::string(FileId)>& nameOf) {
  std::map<std::string, std::vector<FileId>> members;
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (std::string name = nameOf(file); !name.empty()) members[std::move(name)].push_back(file);
  }
  Grouping grouping = {.groupOf = std::vector(graph.files().size(), kNone)};
  for (const auto& [name, files] : members) {
    for (const FileId file : files) grouping.groupOf[file] = grouping.names.size();
    grouping.names.push_back(name);
  }
  return grouping;
}

std::string folderOf(const File& file, unsigned depth) {
  if (!file.isProject()) return file.name;
  const std::string_view folder = parentPath(file.name);
  if (folder.empty()) return ".";
  for (std::size_t at = 0; depth != 0 && at < folder.size(); ++at) {
    if (folder[at] == '/' && --depth == 0) return std::string(folder.substr(0, at));
  }
  return std::string(folder);
}

std::vector<std::string> innermostLayers(const Graph& graph, const Rules& rules, FileSets& sets) {
  std::vector<std::string> names(graph.files().size());
  std::vector<std::size_t> sizes(graph.files().size(), SIZE_MAX);
  const auto offer = [&](const std::string& name, const std::vector<FileId>& files) {
    for (const FileId file : files) {
      if (files.size() >= sizes[file]) continue;
      sizes[file] = files.size();
      names[file] = name;
    }
  };
  // A pack's layers ("production") cut across the project's own, so they only fill in.
  for (const bool inherited : {false, true}) {
    for (const Layer& layer : rules.layers) {
      if (layer.inherited != inherited) continue;
      const FileSet& set = sets.of(layer.files);
      for (const auto& [name, files] : set.named) offer(concat(layer.name, " (", name, ')'), files);
      offer(layer.name, set.unnamed);
    }
    std::ranges::replace_if(sizes, [](std::size_t size) { return size != SIZE_MAX; }, 0);
  }
  return names;
}

std::string nodeWithoutLayer(const Graph& graph, const FileSets& sets, FileId file) {
  if (!graph.file(file).isProject()) return "(outside)";
  return sets.excluded()[file] ? "(excluded)" : "(no layer)";
}

}  // namespace layerlint::explore
