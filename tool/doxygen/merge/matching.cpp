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

/// What is left of Doxygen's path and of the project's name without the parts in which both end.
struct Shift {
  std::string_view doxygen;
  std::string_view project;

  auto operator<=>(const Shift&) const = default;
};

Shift shiftBetween(std::string_view path, std::string_view name) {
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

/// The end of its path, as far as the id tells it.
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
    vote();
    for (DocumentId id = 0; id < matches_.size(); ++id) {
      matches_[id].candidates =
          paths_[id].empty() ? candidatesById(output_.documents[id]) : candidatesByPath(paths_[id]);
    }
    settleCandidates(output_, graph_, matches_);
    for (DocumentId id = 0; id < matches_.size(); ++id) {
      if (matches_[id].file == kNone && matches_[id].candidates.empty()) explainAbsence(id);
    }
    return std::move(matches_);
  }

 private:
  const std::vector<FileId>& namesakesOf(std::string_view path) const {
    const auto found = byFileName_.find(fileName(path));
    return found == byFileName_.end() ? none_ : found->second;
  }

  Shift shiftTo(std::string_view path, FileId file) const {
    return shiftBetween(path, graph_.file(file).name);
  }

  /// Finds how most paths turn into the project's names. Common names would take quadratic time
  /// and say least, so they have no vote.
  void vote() {
    constexpr std::size_t kMostNamesakes = 64;
    std::map<Shift, std::size_t> votes;
    std::set<Shift> vouched;
    std::size_t cast = 0;
    std::size_t codeFiles = 0;
    for (const std::string& path : paths_) {
      codeFiles += isHeaderPath(path) || isSourcePath(path) ? 1 : 0;
      if (namesakesOf(path).size() > kMostNamesakes) continue;
      std::vector<std::pair<std::size_t, Shift>> ranked;
      for (const FileId file : namesakesOf(path)) {
        const Shift shift = shiftTo(path, file);
        ranked.emplace_back(shift.doxygen.size() * 2 + (shift.project.empty() ? 0 : 1), shift);
      }
      std::ranges::sort(ranked);
      if (ranked.empty() || (ranked.size() > 1 && ranked[0].first == ranked[1].first)) continue;
      const Shift shift = ranked[0].second;
      // A bare name that two folders share proves nothing about the folders.
      const bool sharesFolder = path.find('/', shift.doxygen.size()) != std::string::npos;
      if (sharesFolder || shift.doxygen.empty() || shift.project.empty()) vouched.insert(shift);
      ++votes[shift];
      ++cast;
    }
    if (votes.empty()) return;
    const auto& [shift, count] =
        *std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
    if (!vouched.contains(shift) && (count < 2 || count * 2 <= codeFiles)) return;
    usual_ = shift;
    isDominant_ = count * 5 >= cast * 4 && (count >= 2 || shift.project.empty());
  }

  std::vector<FileId> candidatesByPath(const std::string& path) const {
    if (isWithin(path, graph_.root)) {
      if (const FileId file = graph_.findPath(path); file != kNone) return {file};
    }
    if (path.starts_with(usual_.doxygen)) {
      const FileId file =
          graph_.findProjectFile(concat(usual_.project, path.substr(usual_.doxygen.size())));
      if (file != kNone && (isDominant_ || path.find('/') != std::string::npos)) return {file};
    }
    std::vector<FileId> candidates;
    for (const FileId file : namesakesOf(path)) {
      const Shift shift = shiftTo(path, file);
      // STRIP_FROM_PATH can cut paths at several folders, and leaves whole those outside them all.
      const bool leftWhole = isAbsolute(path) && !isAbsolute(usual_.doxygen) &&
                             shift.project.empty() &&
                             graph_.file(file).name.find('/') != std::string::npos;
      if (shift.doxygen.empty() || leftWhole) candidates.push_back(file);
    }
    return candidates;
  }

  std::vector<FileId> candidatesById(const Document& document) {
    if (isLossyId(document.id)) {
      if (byLossyId_.empty()) indexLossyIds();
      return byLossyId_[document.id];
    }
    const std::string tail = tailOf(document);
    std::vector<FileId> candidates = namesakesOf(tail);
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

  /// A file that is outside the project, or ignored, or reached through a link, has not gone.
  void explainAbsence(DocumentId id) {
    const Document& document = output_.documents[id];
    const std::string& path = paths_[id];
    if (document.external) return;
    std::string name = tailOf(document);
    if (path.empty()) {
      if (outsideNames_.contains(fileName(name))) return;
    } else {
      if (!path.starts_with(usual_.doxygen)) return;
      name = normalPath(concat(usual_.project, path.substr(usual_.doxygen.size())));
      if (isWithin(path, graph_.root)) name = pathFrom(graph_.root, path);
      if (isAbsolute(name) || name.starts_with("../")) return;
      if (const auto real = realPath(joinPath(graph_.root, name))) {
        matches_[id].file = graph_.findPath(*real);
        return;
      }
    }
    if (isHeaderPath(name) || isSourcePath(name)) matches_[id].goneName = std::move(name);
  }

  const Output& output_;
  const Graph& graph_;
  std::vector<Match> matches_;
  std::vector<std::string> paths_;
  std::unordered_map<std::string_view, std::vector<FileId>> byFileName_;
  std::unordered_map<std::string, std::vector<FileId>> byLossyId_;
  std::unordered_set<std::string_view> outsideNames_;
  std::vector<FileId> none_;
  Shift usual_;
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
