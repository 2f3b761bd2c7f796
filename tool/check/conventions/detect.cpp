#include "check/conventions/detect.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "check/conventions/guards.h"
#include "config/guard_pattern.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using CheckKeys = std::map<std::string, CheckValue, std::less<>>;

/// How many files or includes each folder would explain as a `base`.
class BaseVotes {
 public:
  void add(std::string_view base) { ++votes_[base]; }

  /// The few folders with the most votes, and the sum of those.
  std::pair<std::vector<std::string>, std::size_t> winners() const {
    constexpr std::size_t kMostBases = 3;
    std::vector<std::pair<std::string_view, std::size_t>> ranked(votes_.begin(), votes_.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& vote) { return vote.second; });
    ranked.resize(std::min(ranked.size(), kMostBases));
    std::vector<std::string> bases;
    std::size_t sum = 0;
    for (const auto& [base, votes] : ranked) {
      // A folder within a better one would take that one's files, and is a habit of a few.
      if (deepestBaseOf(base, bases) != nullptr && 10 * votes < ranked.front().second) continue;
      bases.emplace_back(base);
      sum += votes;
    }
    std::ranges::sort(bases);
    return {std::move(bases), sum};
  }

 private:
  std::map<std::string_view, std::size_t> votes_;
};

/// Votes for each pattern that gives the header its macro.
void voteForPatterns(std::string_view name, std::string_view macro,
                     std::map<std::string, BaseVotes>& patterns) {
  const auto vote = [&](std::string_view placeholder, std::string_view base) {
    const std::string words =
        guardMacroFor(concat('_', placeholder), pathFrom(base, name)).substr(1);
    const std::size_t at = macro.rfind(words);
    if (at == npos) return;
    patterns[concat(macro.substr(0, at), placeholder, macro.substr(at + words.size()))].add(base);
  };
  vote("{FILE}", "");
  vote("{STEM}", "");
  vote("{FOLDER}_{STEM}", "");
  for (std::string_view base = name; !base.empty();) {
    base = parentPath(base);
    vote("{PATH}", base);
    if (!base.empty()) vote("{FOLDER}_{STEM}", base);
  }
}

CheckKeys detectGuardNames(const Graph& graph, const std::vector<bool>& excluded) {
  std::map<std::string, BaseVotes> patterns;
  std::vector<const File*> guarded;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (excluded[id] || !isProjectHeader(file)) continue;
    const std::string_view macro = guardNameOf(*file.text);
    if (file.text->pragmaOnce) patterns[std::string(kPragmaOncePattern)].add("");
    if (!macro.empty()) voteForPatterns(file.name, macro, patterns);
    if (file.text->pragmaOnce || !macro.empty()) guarded.push_back(&file);
  }
  CheckKeys keys;
  std::tuple<std::size_t, std::ptrdiff_t, bool, std::ptrdiff_t> best;
  for (const auto& [pattern, votes] : patterns) {
    auto [bases, count] = votes.winners();
    if (2 * count <= guarded.size() || !problemInGuardPattern(pattern).empty()) continue;
    // Of patterns that fit as many headers, the one that says least about this tree is the rule.
    const auto score =
        std::tuple(count, -std::ssize(bases), pattern.find("{PATH}") != npos, -std::ssize(pattern));
    if (score <= best) continue;
    best = score;
    keys = {{"pattern", {.items = {pattern}}}};
    std::erase(bases, "");
    if (!bases.empty()) keys["base"].items = std::move(bases);
  }
  return keys;
}

CheckKeys detectIncludeStyle(const Graph& graph, const std::vector<bool>& excluded) {
  std::size_t total = 0;
  std::size_t angled = 0;
  BaseVotes votes;
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    const auto isOwn = [&](FileId file) { return graph.file(file).isProject() && !excluded[file]; };
    if (line == nullptr || line->isImport() || line->form == IncludeLine::Form::Macro ||
        !isHop(include) || !isOwn(include.from) || !isOwn(include.to)) {
      continue;
    }
    ++total;
    angled += line->form == IncludeLine::Form::Angled ? 1 : 0;
    const std::string_view name = graph.file(include.to).name;
    if (name == line->spelling) {
      votes.add("");
    } else if (name.ends_with('/' + line->spelling)) {
      votes.add(name.substr(0, name.size() - line->spelling.size() - 1));
    }
  }
  const auto isNearlyAll = [&](std::size_t count) { return total != 0 && 10 * count >= 9 * total; };
  CheckKeys keys;
  if (isNearlyAll(angled)) keys["project"].items = {"angled"};
  if (isNearlyAll(total - angled)) keys["project"].items = {"quoted"};
  if (auto [bases, count] = votes.winners(); isNearlyAll(count)) {
    keys["base"].items = std::move(bases);
  }
  return keys;
}

}  // namespace

CheckKeys detectCheckKeys(std::string_view check, const Graph& graph,
                          const std::vector<bool>& excluded) {
  if (check == "guard-name") return detectGuardNames(graph, excluded);
  if (check == "include-style") return detectIncludeStyle(graph, excluded);
  return {};
}

}  // namespace layerlint
