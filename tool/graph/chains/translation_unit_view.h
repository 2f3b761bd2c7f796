#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// Whether it is a line that a chain may run through.
inline bool isHop(const Include& include) {
  return include.status != EdgeStatus::Refuted && include.status != EdgeStatus::Reached;
}

/// Whether it counts at a rule's own severity.
inline bool isActive(const Include& include) {
  return include.status == EdgeStatus::Taken || include.status == EdgeStatus::Inferred;
}

/// Whether some of the commands that read its file may not take it.
inline bool dependsOnCommand(const Include& include) {
  return include.seenByCompiler() && !include.isTakenByEveryReader();
}

/// What single compile commands see, where the merged graph could join what none of them does.
/// It works only when asked, and remembers its answers.
class TranslationUnitView {
 public:
  explicit TranslationUnitView(const Graph& graph) : graph_(graph) {}

  const Graph& graph() const { return graph_; }

  /// Visits the commands whose roots reach one of `files` in the merged graph, nearest first, until
  /// `visit` returns true. Every reader of those files is among them.
  void forEachCandidate(std::span<const FileId> files, const std::function<bool(CommandId)>& visit);

  bool reads(CommandId command, FileId file);

  /// Whether a line of the file leads to so many files that no command should try them all, as
  /// "config.h" does where each target has its own.
  bool hasWideLine(FileId file) { return wideFile(file) != nullptr; }

  /// For such a file, its includes without those that the command neither takes nor could take. For
  /// kNone, without those that only single commands take. Sorted.
  std::vector<IncludeId> includesFor(CommandId command, FileId file);

  /// Whether the command, with other macros, could take the include to that very file.
  bool couldTake(CommandId command, IncludeId id);

  /// Whether the line could mean another file to a command that does not take it: one with a
  /// fitting name exists.
  bool isAmbiguous(IncludeId id);

  /// Whether the command would take the include, if it came to read its file.
  bool wouldTake(CommandId command, IncludeId id);

  /// Those of the nearest folder above the file that has any. None if that is the root.
  std::span<const CommandId> commandsNear(FileId file);

  /// Equal for commands that treat all of `includes` alike.
  std::vector<bool> signatureOf(CommandId command, std::span<const IncludeId> includes);

  ConfigurationSet configurationOf(CommandId command) const {
    return ConfigurationSet{1} << graph_.commands[command].configuration;
  }

 private:
  struct WideLine {
    std::vector<std::pair<FileId, IncludeId>> byTarget;    ///< Sorted.
    std::vector<std::pair<CommandId, IncludeId>> byTaker;  ///< Of those not in `usual`; sorted.
    std::vector<IncludeId> usual;  ///< All but those that only the commands which they list take.
  };
  struct WideFile {
    std::map<std::uint32_t, WideLine> lines;
    std::vector<IncludeId> others;
  };

  /// Null unless it has a wide line.
  const WideFile* wideFile(FileId file);
  /// Sorted. Every include of the file that the command takes is among them.
  std::span<const IncludeId> likelyIncludes(CommandId command, FileId file,
                                            std::vector<IncludeId>& storage);
  bool takesLine(CommandId command, const Include& include);
  void indexSpellings();
  /// Where the command's search path leads the include's line; kNone if that cannot be told.
  FileId resolve(CommandId command, IncludeId id);

  const Graph& graph_;
  std::unordered_multimap<FileId, CommandId> commandsByRoot_;
  std::unordered_map<CommandId, std::vector<bool>> filesRead_;
  std::unordered_map<std::uint64_t, FileId> resolutions_;
  std::unordered_multimap<std::string_view, FileId> filesByName_;
  std::unordered_map<std::string_view, bool> isShared_;  ///< By spelling: it fits several files.
  std::vector<CommandId> commandsByPath_;
  std::unordered_map<FileId, WideFile> wideFiles_;
};

}  // namespace layerlint
