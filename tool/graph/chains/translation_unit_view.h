#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/graph.h"
#include "graph/nearest_commands.h"

namespace layerlint {

/// Whether a chain may run through the include.
inline bool isHop(const Include& include) {
  return include.status != EdgeStatus::Refuted && include.status != EdgeStatus::Reached;
}

/// Whether the include counts at a rule's own severity.
inline bool isActive(const Include& include) {
  return include.status == EdgeStatus::Taken || include.status == EdgeStatus::Inferred;
}

/// Whether some translation units that read the includer may skip the include.
inline bool dependsOnCommand(const Include& include) {
  return include.seenByCompiler() && !include.isTakenByEveryReader();
}

/// Answers questions about single translation units, of which the graph is the union. A translation
/// unit is named by its CommandId, and is a "reader" of each file that it reads. Answers are
/// computed on demand and cached, so a view serves one thread.
class TranslationUnitView {
 public:
  explicit TranslationUnitView(const Graph& graph) : graph_(graph) {}

  const Graph& graph() const { return graph_; }

  /// Visits the commands whose source or forced includes reach one of `files` in the graph, by
  /// fewest hops first, until `visit` returns true. Every reader of the files is visited, and other
  /// commands may be: use reads() to tell them apart.
  void forEachCandidate(std::span<const FileId> files, const std::function<bool(CommandId)>& visit);

  bool reads(CommandId command, FileId file);

  /// The commands that compile an imported module's file, and so decide what it takes. If the
  /// `importer`'s configuration has some, only those. `importer` may be kNone.
  std::vector<CommandId> commandsOfModule(FileId source, CommandId importer);

  /// Whether the file has a wide line: one that resolves to so many files that trying them all for
  /// each command would be slow, as "config.h" does where each target has its own.
  bool hasWideLine(FileId file) { return wideFile(file) != nullptr; }

  /// The includes of a file with a wide line, without those that the command neither takes nor
  /// could take. For kNone, without those that only single commands take. Sorted.
  std::vector<IncludeId> includesFor(CommandId command, FileId file);

  /// Whether the command, with other macros, could take the line and resolve it to the same file.
  bool couldTake(CommandId command, IncludeId id);

  /// Whether a command that does not take the line could resolve it to another file, because a
  /// second file fits the spelling.
  bool isAmbiguous(IncludeId id);

  /// Whether the command would take the include if it read the includer.
  bool wouldTake(CommandId command, IncludeId id);

  /// The file's NearestCommands, sorted by the path of their source. Empty if their folder is the
  /// root, since that says nothing about the file's target.
  std::span<const CommandId> commandsNear(FileId file);

  /// Equal for commands that treat all of `includes` alike.
  std::vector<bool> signatureOf(CommandId command, std::span<const IncludeId> includes);

  ConfigurationSet configurationOf(CommandId command) const {
    return ConfigurationSet{1} << graph_.commands[command].configuration;
  }

 private:
  struct WideLine {
    std::vector<std::pair<FileId, IncludeId>> byTarget;  ///< Sorted.
    /// For the includes not in `usual`; sorted.
    std::vector<std::pair<CommandId, IncludeId>> byTaker;
    /// Every include but those that only the commands in Include::exceptions take.
    std::vector<IncludeId> usual;
  };
  struct WideFile {
    std::map<std::uint32_t, WideLine> lines;
    std::vector<IncludeId> others;
  };

  /// Null unless the file has a wide line.
  const WideFile* wideFile(FileId file);
  /// A sorted superset of the file's includes that the command takes.
  std::span<const IncludeId> likelyIncludes(CommandId command, FileId file,
                                            std::vector<IncludeId>& storage);
  bool takesLine(CommandId command, const Include& include);
  void indexRoots();
  void indexSpellings();
  /// Where the command's search path leads the include's line; kNone if that cannot be told.
  FileId resolve(CommandId command, IncludeId id);

  const Graph& graph_;
  std::unordered_multimap<FileId, CommandId> commandsByRoot_;
  std::unordered_map<CommandId, std::vector<bool>> filesRead_;
  std::unordered_map<std::uint64_t, FileId> resolutions_;
  std::unordered_multimap<std::string_view, FileId> filesByName_;
  std::unordered_map<std::string_view, bool> isAmbiguous_;  ///< By spelling.
  std::optional<NearestCommands> nearestCommands_;
  std::unordered_map<FileId, WideFile> wideFiles_;
};

}  // namespace layerlint
