#include "check/hygiene/searches.h"

#include <bit>
#include <deque>

#include "graph/header_resolver.h"

namespace layerlint {

std::span<const std::string> foldersFor(const SearchPath& path, IncludeLine::Form form) {
  return std::span(path.folders).subspan(form == IncludeLine::Form::Quoted ? 0 : path.firstAngled);
}

FileId findBeside(const Graph& graph, FileId includer, IncludeLine::Form form,
                  std::string_view spelling) {
  return graph.resolver->find(graph, kNone, includer, form, spelling);
}

std::vector<std::uint32_t> SearchesByFile::of(FileId file) {
  if (bits_.empty()) propagate();
  std::vector<std::uint32_t> searches;
  for (std::uint32_t word = 0; word < words_; ++word) {
    for (std::uint64_t bits = bits_[file * words_ + word]; bits != 0; bits &= bits - 1) {
      searches.push_back(word * 64 + std::countr_zero(bits));
    }
  }
  return searches;
}

void SearchesByFile::propagate() {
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
      if (!graph_.include(id).seenByCompiler() || graph_.include(id).importsModule()) continue;
      for (std::size_t word = 0; word < words_; ++word) {
        add(graph_.include(id).to, word, bits_[file * words_ + word]);
      }
    }
  }
}

}  // namespace layerlint
