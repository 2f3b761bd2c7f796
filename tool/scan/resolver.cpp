#include "scan/resolver.h"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "scan/preprocessor/header_finder.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

class Resolver final : public HeaderResolver {
 public:
  explicit Resolver(Overlays overlays) : overlays_(std::move(overlays)) {}

  FileId find(const Graph& graph, std::uint32_t searchPath, FileId includer, IncludeLine::Form form,
              std::string_view spelling) override {
    if (spelling.empty()) return kNone;
    const std::lock_guard lock(mutex_);
    FolderRecord& folder =
        disk_.folderWithRealPath(std::string(parentPath(graph.file(includer).path)));
    return idOf(graph, finder_.find(searchOf(graph, searchPath), &folder, names_.spelling(spelling),
                                    form == IncludeLine::Form::Angled));
  }

  std::vector<FileId> findAll(const Graph& graph, std::uint32_t searchPath, IncludeLine::Form form,
                              std::string_view spelling) override {
    const std::lock_guard lock(mutex_);
    const HeaderSearch& search = searchOf(graph, searchPath);
    std::vector<FileId> files;
    for (std::uint32_t next = form == IncludeLine::Form::Angled ? search.firstAngled : 0;
         next != kNone;) {
      const Header header = finder_.findFrom(search, next, names_.spelling(spelling));
      if (header.file != nullptr) files.push_back(idOf(graph, header));
      next = header.next;
    }
    return files;
  }

  std::span<const Match> findAnywhere(const Graph& graph, std::string_view text) override {
    const std::lock_guard lock(mutex_);
    const Spelling& spelling = names_.spelling(text);
    const auto [known, isNew] = matches_.try_emplace(spelling.id);
    if (!isNew || spelling.parts.empty()) return known->second;
    if (folders_.empty()) indexFolders(graph);
    for (const std::uint32_t index : foldersThatMayHave(spelling)) {
      const FileId file = idOf(graph, disk_.find(*folders_[index], spelling));
      if (file != kNone) known->second.push_back({folders_[index]->path, file});
    }
    return known->second;
  }

 private:
  static FileId idOf(const Graph& graph, const Found& found) {
    if (found.file == nullptr) return kNone;
    const FileId id = graph.findPath(found.file->path);
    return id != kNone ? id : kNotInGraph;
  }

  const HeaderSearch& searchOf(const Graph& graph, std::uint32_t searchPath) {
    const auto [known, isNew] = searches_.try_emplace(searchPath);
    HeaderSearch& search = known->second;
    if (!isNew) return search;
    if (searchPath != kNone) {
      const SearchPath& path = graph.searchPaths[searchPath];
      for (const std::string& folder : path.folders) {
        search.folders.push_back(&disk_.folderWithRealPath(folder));
      }
      search.firstAngled = path.firstAngled;
      search.frameworks = path.frameworks;
    }
    search.firstKey = nextKey_;
    nextKey_ += static_cast<std::uint32_t>(search.folders.size() + 1);
    return search;
  }

  void indexFolders(const Graph& graph) {
    std::unordered_set<std::string_view> seen;
    for (const SearchPath& path : graph.searchPaths) {
      for (const std::string& name : path.folders) {
        if (!seen.insert(name).second) continue;
        const auto index = static_cast<std::uint32_t>(folders_.size());
        FolderRecord& folder = *folders_.emplace_back(&disk_.folderWithRealPath(name));
        if (!folder.isListed) folder.list(overlays_);
        if (!folder.isListable) unlistable_.push_back(index);
        for (const auto& entry : folder.entries) byEntry_.emplace_back(entry.name.folded, index);
      }
    }
    std::ranges::sort(byEntry_);
  }

  /// Sorted indexes into `folders_`.
  std::vector<std::uint32_t> foldersThatMayHave(const Spelling& spelling) const {
    std::vector<std::uint32_t> indexes = unlistable_;
    if (spelling.text.starts_with('/') || spelling.parts[0].name == "..") {
      indexes.resize(folders_.size());
      std::iota(indexes.begin(), indexes.end(), 0);
      return indexes;
    }
    for (const auto& [name, index] :
         std::ranges::equal_range(byEntry_, spelling.parts[0].key.folded, {}, &Entry::first)) {
      indexes.push_back(index);
    }
    std::ranges::sort(indexes);
    indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
    return indexes;
  }

  using Entry = std::pair<std::uint64_t, std::uint32_t>;  ///< NameKey::folded, and its folder.

  std::mutex mutex_;
  Overlays overlays_;
  DiskRecord record_;
  NameTable names_;
  Disk disk_{record_, names_, overlays_};
  HeaderFinder finder_{disk_};
  std::unordered_map<std::uint32_t, HeaderSearch> searches_;
  std::uint32_t nextKey_ = 0;
  std::vector<FolderRecord*> folders_;  ///< Of all search paths, each once.
  std::vector<Entry> byEntry_;
  std::vector<std::uint32_t> unlistable_;
  std::unordered_map<std::uint32_t, std::vector<Match>> matches_;  ///< By Spelling::id.
};

}  // namespace

std::shared_ptr<HeaderResolver> makeResolver(const Overlays& overlays) {
  return std::make_shared<Resolver>(overlays);
}

}  // namespace layerlint::scan
