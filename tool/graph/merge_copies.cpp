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
      : old_(graph), readers_(graph), newId_(originalOf.size()) {
    for (FileId id = 0; id < originalOf.size(); ++id) {
      if (originalOf[id] != kNone) continue;
      newId_[id] = static_cast<FileId>(twins_.size());
      twins_.push_back({id});
    }
    for (FileId id = 0; id < originalOf.size(); ++id) {
      if (originalOf[id] == kNone) continue;
      newId_[id] = newId_[originalOf[id]];
      twins_[newId_[id]].push_back(id);
    }
  }

  FileId newIdOf(FileId file) const { return newId_[file]; }

  std::vector<File> files() const {
    std::vector<File> files;
    files.reserve(twins_.size());
    for (const std::vector<FileId>& twins : twins_) {
      File& file = files.emplace_back(old_.file(twins.front()));
      for (auto id = twins.begin() + 1; id != twins.end(); ++id) {
        const File& copy = old_.file(*id);
        if (std::exchange(file.isSkipped, false)) file.text = copy.text;
        if (file.searchPath == kNone || (copy.isRead() && !file.isRead())) {
          file.searchPath = copy.searchPath;
        }
        file.readIn |= copy.readIn;
        file.copies.push_back(copy.path);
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
    for (const std::vector<FileId>& twins : twins_) addIncludesOf(twins, includes);
    return includes;
  }

 private:
  /// The includes of several twins that are one line and lead to one file.
  using Alike = std::vector<const Include*>;

  void addIncludesOf(std::vector<FileId> twins, std::vector<Include>& includes) {
    // Borrowed flags speak for one of them only if no command reads any.
    const FileId scanned = old_.file(twins.front()).isSkipped ? twins.back() : twins.front();
    std::erase_if(twins, [&](FileId id) { return !old_.file(id).isRead(); });
    if (twins.empty()) twins = {scanned};
    std::map<std::pair<std::uint32_t, FileId>, Alike> lines;
    for (const FileId twin : twins) {
      for (const IncludeId id : old_.file(twin).includes) {
        const Include& include = old_.include(id);
        lines[{include.line, newId_[include.to]}].push_back(&include);
      }
    }
    for (const auto& [line, alike] : lines) {
      Include& include = includes.emplace_back(merged(twins, alike));
      include.from = newId_[include.from];
      include.to = line.second;
    }
  }

  Include merged(const std::vector<FileId>& twins, const Alike& alike) {
    Include include = *std::ranges::min(alike, {}, &Include::status);
    const bool isSameForAll =
        alike.size() == twins.size() &&
        (twins.size() == 1 || std::ranges::all_of(alike, &Include::isTakenByEveryReader));
    if (isSameForAll || !include.seenByCompiler()) return include;
    std::vector<CommandId> takers;
    std::vector<CommandId> others;
    for (const CommandId command : readersOf(twins)) {
      const bool takes = std::ranges::any_of(alike, [&](const Include* one) {
        return one->isTakenBy(command) && readers_.reads(command, one->from);
      });
      (takes ? takers : others).push_back(command);
    }
    include.takenByDefault = others.size() <= takers.size();
    include.exceptions = std::move(include.takenByDefault ? others : takers);
    return include;
  }

  /// The commands that read any of them, sorted.
  const std::vector<CommandId>& readersOf(const std::vector<FileId>& twins) {
    if (std::exchange(lastAsked_, twins.front()) == twins.front()) return lastReaders_;
    lastReaders_.clear();
    readers_.forEachCandidate(twins, [&](CommandId command) {
      const auto isRead = [&](FileId twin) { return readers_.reads(command, twin); };
      if (std::ranges::any_of(twins, isRead)) lastReaders_.push_back(command);
      return false;
    });
    std::ranges::sort(lastReaders_);
    lastReaders_.erase(std::ranges::unique(lastReaders_).begin(), lastReaders_.end());
    return lastReaders_;
  }

  const Graph& old_;
  TranslationUnitView readers_;
  std::vector<FileId> newId_;
  std::vector<std::vector<FileId>> twins_;  ///< By new id: the original, and then its copies.
  FileId lastAsked_ = kNone;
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
