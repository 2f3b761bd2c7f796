#include "doxygen/merge/matching.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "doxygen/merge/ambiguity.h"
#include "doxygen/merge/lines.h"
#include "doxygen/read/page_ids.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// Maps Doxygen's paths to the project's names: the two prefixes that are left when the common
/// trailing components are removed.
struct PrefixMap {
  std::string_view doxygen;
  std::string_view project;

  auto operator<=>(const PrefixMap&) const = default;
};

PrefixMap prefixMapBetween(std::string_view path, std::string_view name) {
  std::size_t common = 0;
  for (std::size_t length = 1; length <= std::min(path.size(), name.size()); ++length) {
    if (path[path.size() - length] != name[name.size() - length]) break;
    const auto startsPart = [&](std::string_view text) {
      return length == text.size() || text[text.size() - length - 1] == '/';
    };
    if (startsPart(path) && startsPart(name)) common = length;
  }
  return {path.substr(0, path.size() - common), name.substr(0, name.size() - common)};
}

bool isAbsolute(std::string_view path) {
  return path.starts_with('/') ||
         path.substr(std::min<std::size_t>(path.size(), 1)).starts_with(":/");
}

/// The end of the document's path, as far as its id shows it.
std::string tailOf(const Document& document) {
  return isShortId(document.id) || isLossyId(document.id) ? "" : decodeId(document.id);
}

class Matcher {
 public:
  Matcher(const Output& output, const Graph& graph)
      : output_(output), graph_(graph), matches_(output.documents.size()) {
    for (FileId id = 0; id < graph.files().size(); ++id) {
      const File& file = graph.file(id);
      if (file.isProject()) byFileName_[fileName(file.name)].push_back(id);
      if (file.kind == FileKind::Outside) outsideNames_.insert(fileName(file.path));
    }
    for (const Document& document : output.documents) {
      // Without FULL_PATH_NAMES, the id can say more than the path.
      const std::string tail = tailOf(document);
      paths_.push_back(
          endsWithParts(tail, document.path) && !document.path.empty() ? tail : document.path);
    }
  }

  std::vector<Match> run() {
    inferPrefixMap();
    for (DocumentId id = 0; id < matches_.size(); ++id) {
      matches_[id].candidates =
          paths_[id].empty() ? candidatesById(output_.documents[id]) : candidatesByPath(paths_[id]);
    }
    disambiguate(output_, graph_, matches_);
    for (DocumentId id = 0; id < matches_.size(); ++id) {
      if (matches_[id].file == kNone && matches_[id].candidates.empty()) classifyUnmatched(id);
    }
    return std::move(matches_);
  }

 private:
  const std::vector<FileId>& filesNamedLike(std::string_view path) const {
    const auto found = byFileName_.find(fileName(path));
    return found == byFileName_.end() ? none_ : found->second;
  }

  PrefixMap prefixMapTo(std::string_view path, FileId file) const {
    return prefixMapBetween(path, graph_.file(file).name);
  }

  /// Finds the prefix map that fits most paths. Very common file names are skipped: they would take
  /// quadratic time, and are the weakest evidence.
  void inferPrefixMap() {
    constexpr std::size_t kMostFilesOfOneName = 64;
    std::map<PrefixMap, std::size_t> votes;
    std::set<PrefixMap> plausible;
    std::size_t totalVotes = 0;
    std::size_t codeFiles = 0;
    for (const std::string& path : paths_) {
      codeFiles += isHeaderPath(path) || isSourcePath(path) ? 1 : 0;
      if (filesNamedLike(path).size() > kMostFilesOfOneName) continue;
      std::vector<std::pair<std::size_t, PrefixMap>> ranked;
      for (const FileId file : filesNamedLike(path)) {
        const PrefixMap prefixMap = prefixMapTo(path, file);
        ranked.emplace_back(prefixMap.doxygen.size() * 2 + (prefixMap.project.empty() ? 0 : 1),
                            prefixMap);
      }
      std::ranges::sort(ranked);
      if (ranked.empty() || (ranked.size() > 1 && ranked[0].first == ranked[1].first)) continue;
      const PrefixMap prefixMap = ranked[0].second;
      // A bare name that two folders share proves nothing about the folders.
      const bool sharesFolder = path.find('/', prefixMap.doxygen.size()) != std::string::npos;
      if (sharesFolder || prefixMap.doxygen.empty() || prefixMap.project.empty())
        plausible.insert(prefixMap);
      ++votes[prefixMap];
      ++totalVotes;
    }
    if (votes.empty()) return;
    const auto& [prefixMap, count] =
        *std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
    if (!plausible.contains(prefixMap) && (count < 2 || count * 2 <= codeFiles)) return;
    commonMap_ = prefixMap;
    isDominant_ = count * 5 >= totalVotes * 4 && (count >= 2 || prefixMap.project.empty());
  }

  std::vector<FileId> candidatesByPath(const std::string& path) const {
    if (isWithin(path, graph_.root)) {
      if (const FileId file = graph_.findPath(path); file != kNone) return {file};
    }
    if (path.starts_with(commonMap_.doxygen)) {
      const FileId file = graph_.findProjectFile(
          concat(commonMap_.project, path.substr(commonMap_.doxygen.size())));
      if (file != kNone && (isDominant_ || path.find('/') != std::string::npos)) return {file};
    }
    std::vector<FileId> candidates;
    for (const FileId file : filesNamedLike(path)) {
      const PrefixMap prefixMap = prefixMapTo(path, file);
      // STRIP_FROM_PATH can cut paths at several folders, and leaves whole those outside them all.
      const bool leftWhole = isAbsolute(path) && !isAbsolute(commonMap_.doxygen) &&
                             prefixMap.project.empty() &&
                             graph_.file(file).name.find('/') != std::string::npos;
      if (prefixMap.doxygen.empty() || leftWhole) candidates.push_back(file);
    }
    return candidates;
  }

  std::vector<FileId> candidatesById(const Document& document) {
    if (isLossyId(document.id)) {
      if (byLossyId_.empty()) indexLossyIds();
      return byLossyId_[document.id];
    }
    const std::string tail = tailOf(document);
    std::vector<FileId> candidates = filesNamedLike(tail);
    std::erase_if(candidates,
                  [&](FileId file) { return !endsWithParts(graph_.file(file).path, tail); });
    return candidates;
  }

  void indexLossyIds() {
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      if (!graph_.file(file).isProject()) continue;
      for (const std::string_view tail : tailsOf(graph_.file(file).name)) {
        for (std::string& id : encodeId(tail)) {
          if (!isLossyId(id)) continue;
          std::vector<FileId>& files = byLossyId_[std::move(id)];
          if (files.empty() || files.back() != file) files.push_back(file);
        }
      }
    }
  }

  /// Sets Match::deletedName if the document's file was deleted. A file that is outside the
  /// project, ignored, or reached through a link was not.
  void classifyUnmatched(DocumentId id) {
    const Document& document = output_.documents[id];
    const std::string& path = paths_[id];
    if (document.external) return;
    std::string name = tailOf(document);
    if (path.empty()) {
      if (outsideNames_.contains(fileName(name))) return;
    } else {
      if (!path.starts_with(commonMap_.doxygen)) return;
      name = normalPath(concat(commonMap_.project, path.substr(commonMap_.doxygen.size())));
      if (isWithin(path, graph_.root)) name = pathFrom(graph_.root, path);
      if (isAbsolute(name) || name.starts_with("../")) return;
      if (const auto real = realPath(joinPath(graph_.root, name))) {
        matches_[id].file = graph_.findPath(*real);
        return;
      }
    }
    if (isHeaderPath(name) || isSourcePath(name)) matches_[id].deletedName = std::move(name);
  }

  const Output& output_;
  const Graph& graph_;
  std::vector<Match> matches_;
  std::vector<std::string> paths_;
  std::unordered_map<std::string_view, std::vector<FileId>> byFileName_;
  std::unordered_map<std::string, std::vector<FileId>> byLossyId_;
  std::unordered_set<std::string_view> outsideNames_;
  std::vector<FileId> none_;
  PrefixMap commonMap_;
  bool isDominant_ = false;
};

}  // namespace

std::vector<Match> matchDocuments(const Output& output, const Graph& graph) {
  if (!output.isOwnRun()) return Matcher(output, graph).run();
  std::vector<Match> matches;
  matches.reserve(output.documents.size());
  for (const Document& document : output.documents)
    matches.push_back({graph.findPath(document.path)});
  return matches;
}

std::string shownName(const Document& document) {
  if (!document.path.empty()) return document.path;
  return isShortId(document.id) || isLossyId(document.id) ? document.id : decodeId(document.id);
}

}  // namespace layerlint::doxygen
