#include "graph/merge_copies.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

#include "graph/chains/translation_unit_view.h"

namespace layerlint {
namespace {

class CopyMerger {
 public:
  CopyMerger(const std::vector<FileId>& originalOf, const Graph& graph)
      : old_(graph), view_(graph), newId_(originalOf.size()) {
    for (FileId id = 0; id < originalOf.size(); ++id) {
      if (originalOf[id] != kNone) continue;
      newId_[id] = static_cast<FileId>(groups_.size());
      groups_.push_back({id});
    }
    for (FileId id = 0; id < originalOf.size(); ++id) {
      if (originalOf[id] == kNone) continue;
      newId_[id] = newId_[originalOf[id]];
      groups_[newId_[id]].push_back(id);
    }
  }

  FileId newIdOf(FileId file) const { return newId_[file]; }

  std::vector<File> files() const {
    std::vector<File> files;
    files.reserve(groups_.size());
    for (const std::vector<FileId>& group : groups_) {
      File& file = files.emplace_back(old_.file(group.front()));
      for (auto id = group.begin() + 1; id != group.end(); ++id) {
        const File& copy = old_.file(*id);
        if (std::exchange(file.isSkipped, false)) file.text = copy.text;
        if (file.searchPath == kNone || (copy.isRead() && !file.isRead())) {
          file.searchPath = copy.searchPath;
        }
        file.readIn |= copy.readIn;
        file.copies.push_back(copy.path);
        if (file.modules.empty()) file.modules = copy.modules;
        std::ranges::copy(copy.spellings, std::back_inserter(file.spellings));
      }
      file.includes.clear();
      file.includedBy.clear();
    }
    return files;
  }

  std::vector<Include> includes() {
    std::vector<Include> includes;
    includes.reserve(old_.includes().size());
    for (const std::vector<FileId>& group : groups_) addIncludesOf(group, includes);
    return includes;
  }

 private:
  /// The includes of a file and its copies that are on the same line and lead to the same file.
  using SameEdges = std::vector<const Include*>;

  void addIncludesOf(std::vector<FileId> group, std::vector<Include>& includes) {
    // A borrowed scan counts only if no translation unit reads any file of the group.
    const FileId scanned = old_.file(group.front()).isSkipped ? group.back() : group.front();
    std::erase_if(group, [&](FileId id) { return !old_.file(id).isRead(); });
    if (group.empty()) group = {scanned};
    std::map<std::pair<std::uint32_t, FileId>, SameEdges> lines;
    for (const FileId member : group) {
      for (const IncludeId id : old_.file(member).includes) {
        const Include& include = old_.include(id);
        lines[{include.line, newId_[include.to]}].push_back(&include);
      }
    }
    for (const auto& [line, same] : lines) {
      Include& include = includes.emplace_back(merged(group, same));
      include.from = newId_[include.from];
      include.to = line.second;
    }
  }

  Include merged(const std::vector<FileId>& group, const SameEdges& same) {
    Include include = *std::ranges::min(same, {}, &Include::status);
    const bool isSameForAll =
        same.size() == group.size() &&
        (group.size() == 1 || std::ranges::all_of(same, &Include::isTakenByEveryReader));
    if (isSameForAll || !include.seenByCompiler()) return include;
    std::vector<CommandId> takers;
    std::vector<CommandId> others;
    for (const CommandId command : readersOf(group)) {
      const bool takes = std::ranges::any_of(same, [&](const Include* one) {
        return one->isTakenBy(command) && view_.reads(command, one->from);
      });
      (takes ? takers : others).push_back(command);
    }
    include.takenByDefault = others.size() <= takers.size();
    include.exceptions = std::move(include.takenByDefault ? others : takers);
    return include;
  }

  /// The commands that read any file of the group, sorted.
  const std::vector<CommandId>& readersOf(const std::vector<FileId>& group) {
    if (std::exchange(lastGroup_, group.front()) == group.front()) return lastReaders_;
    lastReaders_.clear();
    view_.forEachCandidate(group, [&](CommandId command) {
      const auto isRead = [&](FileId member) { return view_.reads(command, member); };
      if (std::ranges::any_of(group, isRead)) lastReaders_.push_back(command);
      return false;
    });
    std::ranges::sort(lastReaders_);
    lastReaders_.erase(std::ranges::unique(lastReaders_).begin(), lastReaders_.end());
    return lastReaders_;
  }

  const Graph& old_;
  TranslationUnitView view_;
  std::vector<FileId> newId_;
  std::vector<std::vector<FileId>> groups_;  ///< By new id: the original, and then its copies.
  FileId lastGroup_ = kNone;
  std::vector<CommandId> lastReaders_;
};

}  // namespace

void mergeCopies(const std::vector<FileId>& originalOf, Graph& graph) {
  CopyMerger merger(originalOf, graph);
  std::vector<File> files = merger.files();
  std::vector<Include> includes = merger.includes();
  graph.clearFiles();
  graph.reserve(files.size(), includes.size());
  for (File& file : files) graph.addFile(std::move(file));
  for (Include& include : includes) graph.addInclude(std::move(include));
  for (Command& command : graph.commands) {
    command.source = merger.newIdOf(command.source);
    for (FileId& forced : command.forcedIncludes) forced = merger.newIdOf(forced);
  }
}

}  // namespace layerlint
