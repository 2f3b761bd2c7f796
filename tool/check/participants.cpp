#include "check/participants.h"

#include <algorithm>
#include <cstdint>
#include <unordered_set>

namespace layerlint {
namespace {

using Includers = std::unordered_multimap<FileId, FileId>;

/// Maps each file that reaches one of `goals` to a goal that it reaches.
std::unordered_map<FileId, FileId> reachableGoals(const Includers& includers,
                                                  std::vector<FileId> goals) {
  std::unordered_map<FileId, FileId> goalOf;
  for (const FileId goal : goals) goalOf.emplace(goal, goal);
  for (std::size_t next = 0; next < goals.size(); ++next) {
    const FileId goal = goalOf.at(goals[next]);
    const auto [first, last] = includers.equal_range(goals[next]);
    for (auto entry = first; entry != last; ++entry) {
      if (goalOf.emplace(entry->second, goal).second) goals.push_back(entry->second);
    }
  }
  return goalOf;
}

/// Maps a file to a selected file on a path from it to an end of the query. With `active`, only
/// active chains and hops count; without, the inactive chains and all hops.
std::unordered_map<FileId, FileId> selectedOnPaths(const CheckContext& context,
                                                   std::span<const Chain> chains,
                                                   const ChainQuery& query, bool active) {
  const Graph& graph = context.graph;
  std::vector<FileId> files;
  std::unordered_set<FileId> visited;
  const auto visit = [&](FileId file) {
    if (visited.insert(file).second) files.push_back(file);
  };
  for (const Chain& chain : chains) {
    if (chain.isActive() == active) visit(graph.include(chain.hops.front()).to);
  }
  Includers includers;
  std::vector<FileId> ends;
  std::size_t next = 0;
  while (next < files.size()) {
    const FileId file = files[next++];
    if (query.isEnd(file)) {
      ends.push_back(file);
      continue;
    }
    for (const IncludeId id : graph.file(file).includes) {
      const Include& include = graph.include(id);
      if (!(active ? isActive(include) : isHop(include)) || !query.follows(id)) continue;
      includers.emplace(include.to, file);
      visit(include.to);
    }
  }
  const auto live = reachableGoals(includers, std::move(ends));
  std::erase_if(files,
                [&](FileId file) { return !context.selected[file] || !live.contains(file); });
  return reachableGoals(includers, std::move(files));
}

std::vector<FileId> selectedFiles(const CheckContext& context) {
  std::vector<FileId> selected;
  for (FileId file = 0; file < context.selected.size(); ++file) {
    if (context.selected[file]) selected.push_back(file);
  }
  return selected;
}

/// The include line at that place, if it names a macro or lies under a condition; or else kNone.
std::uint32_t macroLineAt(const File& file, Position position) {
  if (file.text == nullptr) return kNone;
  const std::vector<IncludeLine>& lines = file.text->includes;
  const auto line = std::ranges::lower_bound(
      lines, position.line, {}, [](const IncludeLine& other) { return other.position.line; });
  if (line == lines.end() || line->position.line != position.line ||
      (line->branch == kNone && line->form != IncludeLine::Form::Macro)) {
    return kNone;
  }
  return static_cast<std::uint32_t>(line - lines.begin());
}

/// The lines that some command may read after a selected file.
class LaterLines {
 public:
  explicit LaterLines(const CheckContext& context) {
    const Graph& graph = context.graph;
    Includers includers;
    for (const Include& include : graph.includes()) {
      if (passesMacros(include)) includers.emplace(include.to, include.from);
    }
    const auto goalOf = reachableGoals(includers, selectedFiles(context));
    for (const FileId file : selectedFiles(context)) start(file, 0, file);
    for (const Include& include : graph.includes()) {
      if (passesMacros(include) && include.line != kNone && goalOf.contains(include.to)) {
        start(include.from, include.line + 1, goalOf.at(include.to));
      }
    }
    for (const Command& command : graph.commands) {
      FileId earlier = kNone;
      for (const FileId forced : command.forcedIncludes) {
        if (earlier != kNone) start(forced, 0, earlier);
        if (goalOf.contains(forced)) earlier = goalOf.at(forced);
      }
      if (earlier != kNone && command.source != kNone) start(command.source, 0, earlier);
    }
    std::vector<FileId> worklist;
    worklist.reserve(starts_.size());
    for (const auto& [file, first] : starts_) worklist.push_back(file);
    while (!worklist.empty()) {
      const FileId file = worklist.back();
      worklist.pop_back();
      for (const IncludeId id : graph.file(file).includes) {
        const Include& include = graph.include(id);
        const FileId earlier = selectedBefore(file, include.line);
        if (passesMacros(include) && earlier != kNone && start(include.to, 0, earlier)) {
          worklist.push_back(include.to);
        }
      }
    }
  }

  /// A selected file that may be read before that line, or kNone.
  FileId selectedBefore(FileId file, std::uint32_t line) const {
    const auto found = starts_.find(file);
    return found != starts_.end() && found->second.line <= line ? found->second.selected : kNone;
  }

 private:
  static bool passesMacros(const Include& include) {
    return isActive(include) && !include.importsModule();
  }

  struct Start {
    std::uint32_t line = kNone;
    FileId selected = kNone;
  };

  /// Records that `selected` may be read before the line. Returns whether the line is earlier than
  /// the one recorded so far.
  bool start(FileId file, std::uint32_t line, FileId selected) {
    Start& known = starts_[file];
    if (known.line <= line) return false;
    known = {line, selected};
    return true;
  }

  std::unordered_map<FileId, Start> starts_;
};

}  // namespace

ChainParticipants::ChainParticipants(const CheckContext& context, std::span<const Chain> chains,
                                     const ChainQuery& query)
    : graph_(context.graph) {
  if (context.selected.empty()) return;
  onActivePath_ = selectedOnPaths(context, chains, query, true);
  onAnyPath_ = selectedOnPaths(context, chains, query, false);
}

void ChainParticipants::touch(const Chain& chain, Finding& finding) const {
  const auto& selected = chain.isActive() ? onActivePath_ : onAnyPath_;
  const auto found = selected.find(graph_.include(chain.hops.front()).to);
  if (found != selected.end()) finding.touched.push_back(graph_.file(found->second).path);
}

void touchIncludedFiles(const CheckContext& context, std::vector<Finding>& findings) {
  if (context.selected.empty() || std::ranges::none_of(findings, &Finding::spansIncludes)) return;
  const Graph& graph = context.graph;
  Includers includers;
  for (const Include& include : graph.includes()) {
    if (isActive(include) || include.status == EdgeStatus::Reached) {
      includers.emplace(include.to, include.from);
    }
  }
  const auto goalOf = reachableGoals(includers, selectedFiles(context));
  for (Finding& finding : findings) {
    if (!finding.spansIncludes) continue;
    const auto found = goalOf.find(graph.findPath(finding.location.path));
    if (found != goalOf.end()) finding.touched.push_back(graph.file(found->second).path);
  }
}

void touchEarlierFiles(const CheckContext& context, std::vector<Finding>& findings) {
  if (context.selected.empty() || findings.empty()) return;
  const Graph& graph = context.graph;
  const LaterLines later(context);
  for (Finding& finding : findings) {
    // With --fix, naming one file must not lead to changes in all that follow it.
    if (finding.inactive || !finding.fix.edits.empty()) continue;
    const auto touch = [&](const Location& location) {
      const FileId file = graph.findPath(location.path);
      const std::uint32_t line =
          file == kNone ? kNone : macroLineAt(graph.file(file), location.position);
      const FileId earlier = line == kNone ? kNone : later.selectedBefore(file, line);
      if (earlier != kNone) finding.touched.push_back(graph.file(earlier).path);
    };
    touch(finding.location);
    for (const Note& note : finding.notes) {
      if (note.isPartOfFault()) touch(note.location);
    }
  }
}

}  // namespace layerlint
