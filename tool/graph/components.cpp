#include "graph/components.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kSourceFolders[] = {"src", "source", "sources", "lib"};

/// What the files of one component in one folder share: "net/io" for "net/io-inl.h".
std::string_view componentStemOf(std::string_view name) {
  name.remove_suffix(extensionOf(name).size());
  if (name.ends_with("-inl") || name.ends_with("_inl")) name.remove_suffix(4);
  return name;
}

bool isSourceFile(const File& file) {
  return file.isProject() && isSourcePath(file.name);
}

bool isHeaderFile(const File& file) {
  return file.isProject() && isHeaderPath(file.name);
}

/// Finds the sources that mirror the headers of `include` folders. A group is the files of one
/// stem, and is identified by the first of them.
class MirrorFinder {
 public:
  MirrorFinder(const Graph& graph, const std::vector<FileId>& groupOf)
      : graph_(graph), groupOf_(groupOf) {
    for (FileId id = 0; id < groupOf.size(); ++id) {
      const File& file = graph.file(id);
      if (isSourceFile(file)) sourceGroups_.emplace(componentStemOf(file.name), groupOf[id]);
    }
  }

  /// Maps a group of sources to its group of headers.
  std::unordered_map<FileId, FileId> find() {
    for (FileId id = 0; id < groupOf_.size(); ++id) {
      if (isHeaderFile(graph_.file(id))) addHeader(id);
    }
    // `src/io.cpp` may mirror both `include/a/io.h` and `include/b/io.h`: its includes decide.
    for (auto& [sources, headers] : withoutPackage_) {
      const FileId group = sources;
      const auto isOtherGroup = [&](FileId header) {
        return groupOf_[header] != groupOf_[headers.front()];
      };
      if (std::ranges::any_of(headers, isOtherGroup)) {
        std::erase_if(headers, [&](FileId header) { return !isIncludedBy(header, group); });
      }
      if (!headers.empty() && std::ranges::none_of(headers, isOtherGroup)) {
        mirrors_.emplace(group, groupOf_[headers.front()]);
      }
    }
    return std::move(mirrors_);
  }

 private:
  void addHeader(FileId header) {
    constexpr std::string_view kInclude = "include/";
    const std::string_view stem = componentStemOf(graph_.file(header).name);
    std::size_t at = stem.rfind("/include/");
    at = at != npos ? at + 1 : 0;
    if (!stem.substr(at).starts_with(kInclude) || sourceGroups_.contains(stem)) return;
    const std::string_view top = stem.substr(0, at);
    const std::string_view rest = stem.substr(at + kInclude.size());
    if (const FileId sources = sourcesAt(top, rest); sources != kNone) {
      mirrors_.emplace(sources, groupOf_[header]);
    } else if (const std::size_t slash = rest.find('/'); slash != npos) {
      const FileId shallower = sourcesAt(top, rest.substr(slash + 1));
      if (shallower != kNone) withoutPackage_[shallower].push_back(header);
    }
  }

  /// `top` is empty or ends in a slash.
  FileId sourcesAt(std::string_view top, std::string_view rest) const {
    for (const std::string_view folder : kSourceFolders) {
      const auto found = sourceGroups_.find(concat(top, folder, '/', rest));
      if (found != sourceGroups_.end()) return found->second;
    }
    const auto found = sourceGroups_.find(concat(top, rest));
    return found != sourceGroups_.end() ? found->second : kNone;
  }

  bool isIncludedBy(FileId header, FileId group) const {
    return std::ranges::any_of(graph_.file(header).includedBy, [&](IncludeId id) {
      return groupOf_[graph_.include(id).from] == group;
    });
  }

  const Graph& graph_;
  const std::vector<FileId>& groupOf_;
  std::unordered_map<std::string_view, FileId> sourceGroups_;  ///< By stem.
  std::unordered_map<FileId, FileId> mirrors_;
  /// By group of sources, the headers that mirror it once their first folder is left out.
  std::unordered_map<FileId, std::vector<FileId>> withoutPackage_;
};

}  // namespace

Components::Components(const Graph& graph) : graph_(graph), componentOf_(graph.files().size()) {
  std::iota(componentOf_.begin(), componentOf_.end(), 0);
  std::unordered_map<std::string_view, FileId> firstByStem;
  firstByStem.reserve(componentOf_.size());
  for (FileId id = 0; id < componentOf_.size(); ++id) {
    const File& file = graph.file(id);
    if (!file.isProject()) continue;
    componentOf_[id] = firstByStem.emplace(componentStemOf(file.name), id).first->second;
  }
  const std::unordered_map<FileId, FileId> mirrors = MirrorFinder(graph, componentOf_).find();
  for (FileId id = 0; id < componentOf_.size(); ++id) {
    FileId& component = componentOf_[id];
    if (const auto mirror = mirrors.find(component); mirror != mirrors.end()) {
      component = mirror->second;
    }
    if (isHeaderFile(graph.file(id))) headers_[component].push_back(id);
  }
}

std::string_view Components::nameOf(FileId component) const {
  const File& file = graph_.file(component);
  return file.isProject() ? componentStemOf(file.name) : file.name;
}

std::span<const FileId> Components::ownHeadersOf(FileId source) const {
  const auto found = headers_.find(componentOf_[source]);
  if (found == headers_.end() || !isSourceFile(graph_.file(source))) return {};
  return found->second;
}

bool Components::isOwnHeaderOf(FileId header, FileId source) const {
  return std::ranges::count(ownHeadersOf(source), header) != 0;
}

}  // namespace layerlint
