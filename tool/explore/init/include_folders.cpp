// `#include "net/io.h"` and the file src/net/io.h are a vote for the folder src. Folders are taken
// greedily, the most votes first, if they alone can find one of those spellings.
#include "explore/init/include_folders.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// How the project uses a spelling that needs an include folder.
struct SpellingUse {
  bool isInSystem = false;
  bool isAngled = false;
  std::vector<std::string_view> includers;
};

struct FolderVotes {
  std::set<std::string_view> spellings;
  std::size_t shadowed = 0;   ///< System headers that the folder would hide.
  std::size_t bareNames = 0;  ///< Those that only this folder has. One alone proves little.
  bool isSure = false;
};

std::map<std::string_view, SpellingUse> spellingUses(const Graph& graph) {
  std::map<std::string_view, SpellingUse> uses;
  for (const Include& include : graph.includes()) {
    const File& includer = graph.file(include.from);
    const IncludeLine* line = graph.lineOf(include);
    if (!includer.isProject() || line == nullptr || line->form == IncludeLine::Form::Macro ||
        include.importsModule()) {
      continue;
    }
    const File& header = graph.file(include.to);
    const bool isAngled = line->form == IncludeLine::Form::Angled;
    if (!isAngled &&
        header.path == normalPath(joinPath(parentPath(includer.path), line->spelling))) {
      continue;
    }
    SpellingUse& use = uses[line->spelling];
    use.isInSystem |= header.kind == FileKind::Outside;
    use.isAngled |= isAngled;
    use.includers.push_back(includer.name);
  }
  return uses;
}

/// An installed copy of the project has its headers under the same names as `include` has.
bool hidesSystemHeader(std::string_view folder, std::string_view spelling, const SpellingUse& use) {
  return use.isInSystem && use.isAngled &&
         (fileName(folder) != "include" || spelling.starts_with("sys/") ||
          (spelling.find('/') == npos && folder != "include"));
}

/// A bare name, such as config.h, may well be that of a header which is generated or not installed.
bool isConvincing(std::string_view folder, std::string_view spelling, const SpellingUse& use) {
  const auto isBelow = [&](std::string_view name) {
    return folder.empty() || isWithin(name, folder);
  };
  const std::string_view name = fileName(folder);
  return spelling.find('/') != npos || name == "include" || name == "inc" ||
         std::ranges::any_of(use.includers, isBelow);
}

/// The name of an outside header, without its angle brackets.
std::string_view systemSpelling(const File& header) {
  const std::string_view name = header.name;
  return name.starts_with('<') ? name.substr(1, name.size() - 2) : name;
}

/// The system's headers include each other too: a mock linux/errno.h would get into <errno.h>. An
/// installed copy of the project does not count, since the folder replaces its includers as well.
void countShadowedInSystem(const Graph& graph, std::map<std::string_view, FolderVotes>& votes) {
  std::set<std::pair<FileId, FileId>> arcs;
  for (const Include& include : graph.includes()) {
    if (graph.file(include.from).kind == FileKind::Outside &&
        graph.file(include.to).kind == FileKind::Outside) {
      arcs.emplace(include.from, include.to);
    }
  }
  for (auto& [folder, vote] : votes) {
    if (!vote.isSure || folder == "include") continue;
    const std::string path = joinPath(graph.root, folder);
    const auto isInFolder = [&](FileId header) {
      return graph.findPath(joinPath(path, systemSpelling(graph.file(header)))) != kNone;
    };
    std::set<FileId> hidden;
    for (const auto& [from, to] : arcs) {
      if (isInFolder(to) && !isInFolder(from)) hidden.insert(to);
    }
    vote.shadowed = std::max(vote.shadowed, hidden.size());
  }
}

std::map<std::string_view, FolderVotes> countVotes(const Graph& graph) {
  std::unordered_multimap<std::string_view, std::string_view> byFileName;
  for (const File& file : graph.files()) {
    if (file.isProject()) byFileName.emplace(fileName(file.name), file.name);
  }
  std::map<std::string_view, FolderVotes> votes;
  for (const auto& [spelling, use] : spellingUses(graph)) {
    std::vector<std::string_view> folders;
    const auto [first, last] = byFileName.equal_range(fileName(spelling));
    for (auto file = first; file != last; ++file) {
      const std::string_view name = file->second;
      if (name == spelling) folders.emplace_back();
      if (name.ends_with(concat('/', spelling))) {
        folders.push_back(name.substr(0, name.size() - spelling.size() - 1));
      }
    }
    for (const std::string_view folder : folders) {
      FolderVotes& vote = votes[folder];
      if (hidesSystemHeader(folder, spelling, use)) {
        ++vote.shadowed;
        continue;
      }
      vote.spellings.insert(spelling);
      // Of several files that fit, nothing says which is meant.
      if (folders.size() == 1)
        vote.isSure |= isConvincing(folder, spelling, use) || vote.bareNames++ > 0;
    }
  }
  countShadowedInSystem(graph, votes);
  return votes;
}

}  // namespace

std::vector<std::string> findIncludeFolders(const Graph& graph) {
  constexpr std::size_t kVotesForEachShadowed = 10;
  std::map<std::string_view, FolderVotes> votes = countVotes(graph);
  std::erase_if(votes, [](const auto& entry) {
    const FolderVotes& vote = entry.second;
    return !vote.isSure || vote.spellings.size() < vote.shadowed * kVotesForEachShadowed;
  });
  std::vector<std::string> folders;
  while (!votes.empty()) {
    const auto best = votes.extract(std::ranges::max_element(
        votes, {}, [](const auto& entry) { return entry.second.spellings.size(); }));
    folders.emplace_back(best.key().empty() ? "." : best.key());
    for (auto& [folder, vote] : votes) {
      std::erase_if(vote.spellings,
                    [&](std::string_view text) { return best.mapped().spellings.contains(text); });
    }
  }
  return folders;
}

}  // namespace layerlint::explore
