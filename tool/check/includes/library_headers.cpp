#include "check/includes/library_headers.h"

#include <algorithm>
#include <set>

#include "check/includes/standard_headers.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool isCxxNameOfCHeader(std::string_view header) {
  constexpr std::string_view kOthers[] = {"charconv",  "chrono",    "codecvt",
                                          "compare",   "complex",   "concepts",
                                          "contracts", "coroutine", "condition_variable"};
  return header.starts_with('c') && !header.ends_with(".h") &&
         std::ranges::count(kOthers, header) == 0;
}

}  // namespace

LibraryHeaders::LibraryHeaders(const Graph& graph, const std::vector<bool>& isOwn)
    : graph_(graph), isOwn_(isOwn), systemNames_(graph.files().size()) {
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (file.isProject()) continue;
    std::string_view& name = systemNames_[id] = graph.symbols->files[id].standardName;
    const auto posix = std::ranges::find_if(file.spellings, isPosixHeader);
    if (name.empty() && posix != file.spellings.end()) name = *posix;
    if (name.empty()) continue;
    filesByName_.emplace(name, id);
    if (!isCxxNameOfCHeader(name)) continue;
    for (const IncludeId by : file.includedBy) {
      const IncludeLine* line = graph.lineOf(graph.include(by));
      if (line == nullptr || !isOwn[graph.include(by).from]) continue;
      const int vote = line->spelling.ends_with(".h") ? -1 : 1;
      cxxSpellings_[name] += vote;
      allCxxSpellings_ += vote;
    }
  }
}

std::vector<FileId> LibraryHeaders::filesOf(std::string_view header) const {
  const std::string cxxName = concat('c', header.substr(0, header.find('.')));
  std::vector<FileId> files;
  for (const std::string_view name : {header, header.ends_with(".h") ? cxxName : header}) {
    for (auto [at, end] = filesByName_.equal_range(name); at != end; ++at)
      files.push_back(at->second);
    if (!files.empty()) break;
  }
  std::ranges::sort(files);
  return files;
}

const std::vector<FileId>& LibraryHeaders::publicHeadersOf(FileId file) {
  const auto [known, isNew] = publicHeaders_.try_emplace(file);
  std::vector<FileId>& found = known->second;
  if (!isNew) return found;
  std::set<FileId> visited = {file};
  std::vector<FileId> queue = {file};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const FileId header = queue[next];
    const std::string_view name = systemNames_[header];
    bool isPublic = !name.empty();
    for (const IncludeId id : graph_.file(header).includedBy) {
      const FileId includer = graph_.include(id).from;
      if (!isHop(graph_.include(id))) continue;
      isPublic |= isOwn_[includer];
      // What brings a system header does so by accident, but POSIX lets its headers show each
      // other.
      const bool passesOn = name.empty() || name == systemNames_[includer] ||
                            (isPosixHeader(systemNames_[includer]) && isPosixHeader(name));
      if (passesOn && !isOwn_[includer] && !graph_.file(includer).compiled &&
          visited.insert(includer).second) {
        queue.push_back(includer);
      }
    }
    if (isPublic) found.push_back(header);
  }
  return found;
}

bool LibraryHeaders::isReadAsC(FileId file) {
  if (isReadAsC_.empty()) {
    isReadAsC_.resize(graph_.files().size());
    std::vector<FileId> open;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const std::string_view extension = extensionOf(graph_.file(id).path);
      if (extension == ".c" || extension == ".m") open.push_back(id);
    }
    while (!open.empty()) {
      const FileId id = open.back();
      open.pop_back();
      if (isReadAsC_[id]) continue;
      isReadAsC_[id] = true;
      for (const IncludeId include : graph_.file(id).includes)
        open.push_back(graph_.include(include).to);
    }
  }
  return isReadAsC_[file];
}

std::string LibraryHeaders::spellingOf(std::string_view header, FileId includer, bool isInStd) {
  if (!isCxxNameOfCHeader(header)) return concat('<', header, '>');
  const auto votes = cxxSpellings_.find(header);
  const int forCxx =
      votes != cxxSpellings_.end() && votes->second != 0 ? votes->second : allCxxSpellings_;
  if (isInStd || (forCxx > 0 && !isReadAsC(includer))) return concat('<', header, '>');
  return concat('<', header.substr(1), ".h>");
}

}  // namespace layerlint
