#include "check/hygiene/searches.h"

#include <deque>

#include "support/paths.h"

namespace layerlint {

std::span<const std::string> foldersFor(const SearchPath& path, IncludeLine::Form form) {
  return std::span(path.folders).subspan(form == IncludeLine::Form::Quoted ? 0 : path.firstAngled);
}

FileId lookUp(const Graph& graph, std::string_view folder, std::string_view spelling) {
  const std::string path = joinPath(folder, spelling);
  return graph.findPath(path.find("./") == std::string::npos ? path : normalPath(path));
}

FileId lookUpBeside(const Graph& graph, FileId includer, IncludeLine::Form form,
                    std::string_view spelling) {
  if (form != IncludeLine::Form::Quoted) return kNone;
  return lookUp(graph, parentPath(graph.file(includer).path), spelling);
}

std::vector<std::uint32_t> SearchesByFile::of(FileId file) {
  if (bits_.empty()) spread();
  std::vector<std::uint32_t> searches;
  for (std::uint32_t index = 0; index < graph_.searchPaths.size(); ++index) {
    if ((bits_[file * words_ + index / 64] >> index % 64 & 1) != 0) searches.push_back(index);
  }
  return searches;
}

void SearchesByFile::spread() {
  words_ = graph_.searchPaths.size() / 64 + 1;
  bits_.resize(graph_.files().size() * words_);
  std::deque<FileId> queue;
  std::vector<bool> isQueued(graph_.files().size());
  const auto add = [&](FileId file, std::size_t word, std::uint64_t bits) {
    std::uint64_t& known = bits_[file * words_ + word];
    if ((bits & ~known) == 0) return;
    known |= bits;
    if (!isQueued[file]) queue.push_back(file);
    isQueued[file] = true;
  };
  for (const Command& command : graph_.commands) {
    if (command.searchPath == kNone) continue;
    const std::uint64_t bit = std::uint64_t{1} << command.searchPath % 64;
    add(command.source, command.searchPath / 64, bit);
    for (const FileId forced : command.forcedIncludes) add(forced, command.searchPath / 64, bit);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const FileId file = queue.front();
    isQueued[file] = false;
    for (const IncludeId id : graph_.file(file).includes) {
      if (!graph_.include(id).seenByCompiler()) continue;
      for (std::size_t word = 0; word < words_; ++word) {
        add(graph_.include(id).to, word, bits_[file * words_ + word]);
      }
    }
  }
}

}  // namespace layerlint
