#include "pipeline/fix/guard_hazards.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "graph/chains/translation_unit_view.h"
#include "pipeline/fix/occurrences.h"
#include "report/fixes.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kMayRepeat = "it may be meant to be read more than once: ";

class GuardHazards {
 public:
  GuardHazards(const ProjectGraph& projectGraph, const Overlays& overlays)
      : snapshot_(projectGraph.snapshot), graph_(projectGraph.graph), overlays_(overlays) {}

  void add(Proposal& proposal, const std::string& contents) {
    const Intent& intent = proposal.intent();
    if (intent.addsGuard) {
      checkIncludes(proposal, proposal.file);
      checkUnguardedIncluders(proposal);
      checkMacroArguments(proposal, contents);
      byFileName_.emplace(fileName(proposal.path()), &proposal);
    }
    for (const std::string* macro :
         {&intent.addedMacro, &intent.removedMacro, &intent.testedMacro}) {
      if (macro->empty()) continue;
      checkOwnUses(proposal, *macro, contents);
      byMacro_.emplace(*macro, &proposal);
    }
    if (proposal.fix().edits.front().text.starts_with("#pragma once"))
      checkTwins(proposal, contents);
    if (!intent.keptMacro.empty()) byMacro_.emplace(intent.keptMacro, &proposal);
  }

  void searchProject() {
    if (byMacro_.empty() && byFileName_.empty()) return;
    for (const auto* macros :
         {&snapshot_.sharedMacros, &snapshot_.otherMacros, &snapshot_.predefinedMacros}) {
      for (const std::string_view macro : *macros) {
        const std::size_t end = macro.find_first_of("=(");
        search(concat("#define ", macro.substr(0, end), ' ', macro.substr(macro.find('=') + 1)), "",
               "a compile command");
      }
    }
    for (const File& file : graph_.files()) {
      if (!file.path.empty()) search(textOf(file.path), file.path, file.name);
      if (!file.isProject()) checkInstalledCopy(file);
    }
    if (!graph_.readOtherSources) return;
    for (const OtherSource& source : graph_.readOtherSources()) {
      if (graph_.findPath(source.path) == kNone) searchOtherSource(source);
    }
  }

 private:
  std::string textOf(const std::string& path) const {
    const auto buffer = overlays_.find(path);
    return withoutByteOrderMark(buffer != overlays_.end()
                                    ? buffer->second
                                    : tryReadFile(path, kLargestSource).value_or(""));
  }

  void checkIncludes(Proposal& proposal, FileId file) const {
    std::map<FileId, std::uint32_t> lines;
    const std::string it =
        file == proposal.file ? "it" : concat("its includer ", graph_.file(file).name);
    for (const IncludeId id : graph_.file(file).includedBy) {
      const Include& include = graph_.include(id);
      const IncludeLine* line = graph_.lineOf(include);
      if (line == nullptr || !isHop(include)) continue;
      const std::string& includer = graph_.file(include.from).name;
      if (include.from == file) {
        proposal.refuse(concat(kMayRepeat, it, " includes itself"));
      } else if (line->form == IncludeLine::Form::Macro) {
        proposal.refuse(concat(kMayRepeat, includer, " includes ", it, " through a macro"));
      } else if (lines.emplace(include.from, include.line).first->second != include.line) {
        proposal.refuse(concat(kMayRepeat, includer, " includes ", it, " twice"));
      }
    }
  }

  /// A header is read as often as the unguarded files that include it.
  void checkUnguardedIncluders(Proposal& proposal) {
    std::set<FileId> visited = {proposal.file};
    for (std::vector<FileId> worklist = {proposal.file};
         !worklist.empty() && !proposal.isRefused();) {
      const File& file = graph_.file(worklist.back());
      worklist.pop_back();
      for (const IncludeId id : file.includedBy) {
        const FileId from = graph_.include(id).from;
        const File& includer = graph_.file(from);
        const SourceText* text = includer.text.get();
        if (!isHop(graph_.include(id)) || text == nullptr || text->pragmaOnce ||
            (text->guardInfo.guard == GuardInfo::Guard::Whole && !text->guardInfo.isRepeatable) ||
            !visited.insert(from).second) {
          continue;
        }
        checkIncludes(proposal, from);
        if (!isSourcePath(includer.path)) byFileName_.emplace(fileName(includer.path), &proposal);
        worklist.push_back(from);
      }
    }
  }

  /// A macro that the header uses is an argument if an includer undefines it, or two define it.
  void checkMacroArguments(Proposal& proposal, const std::string& contents) {
    std::set<FileId> includers;
    for (const IncludeId id : graph_.file(proposal.file).includedBy) {
      if (isHop(graph_.include(id))) includers.insert(graph_.include(id).from);
    }
    const std::string text = withoutByteOrderMark(contents);
    std::set<std::string_view> used;
    std::set<std::string_view> own;
    forEachOccurrence(text, [&](Occurrence occurrence) {
      used.insert(occurrence.name);
      if (occurrence.kind == Occurrence::Kind::Definition) own.insert(occurrence.name);
    });
    std::set<std::string_view> given;
    for (const FileId includer : includers) {
      for (const auto& [macro, isUndefined] : macrosOf(includer)) {
        if (used.contains(macro) &&
            (isUndefined || (!own.contains(macro) && !given.insert(macro).second))) {
          return proposal.refuse(concat(kMayRepeat, "it takes the macro '", macro, "' from ",
                                        graph_.file(includer).name));
        }
      }
    }
  }

  /// The macros that a file defines or undefines, each with whether the file undefines it.
  const std::map<std::string, bool>& macrosOf(FileId file) {
    const auto [known, isNew] = macros_.try_emplace(file);
    std::map<std::string, bool>& macros = known->second;
    if (!isNew) return macros;
    forEachOccurrence(textOf(graph_.file(file).path), [&](Occurrence occurrence) {
      const bool undefines = occurrence.kind == Occurrence::Kind::Undefinition;
      if (undefines || occurrence.kind == Occurrence::Kind::Definition) {
        macros[std::string(occurrence.name)] |= undefines;
      }
    });
    return macros;
  }

  /// In the fixed text, the guard's own two lines are all that may name its macro.
  static void checkOwnUses(Proposal& proposal, const std::string& macro,
                           const std::string& contents) {
    const Fix* const fix = &proposal.fix();
    int uses = 0;
    forEachOccurrence(withoutByteOrderMark(applyFixes(contents, {&fix, 1}).contents),
                      [&](Occurrence occurrence) { uses += occurrence.name == macro ? 1 : 0; });
    if (uses > (macro == proposal.intent().removedMacro ? 0 : 2)) {
      proposal.refuse(concat("it has another use for the name '", macro, '\''));
    }
  }

  /// Under `#pragma once`, GCC takes two files with the same text and time for one. Two headers
  /// may have differed only in their guards.
  void checkTwins(Proposal& proposal, const std::string& contents) {
    if (byContent_.empty()) {
      for (const File& file : graph_.files()) {
        if (file.text != nullptr) byContent_.emplace(file.text->contentHash, file.name);
      }
    }
    const Fix* const fix = &proposal.fix();
    const std::string& name = graph_.file(proposal.file).name;
    const std::string_view twin =
        byContent_.emplace(hashOf(applyFixes(contents, {&fix, 1}).contents), name).first->second;
    if (twin != name) {
      proposal.refuse(concat("under #pragma once, GCC could take it for ", twin));
    }
  }

  /// If the library is also installed, its includes may resolve to the installed copy. The graph
  /// then does not show how the project's own header is included.
  void checkInstalledCopy(const File& outside) {
    const auto fromProject = std::ranges::find_if(outside.includedBy, [&](IncludeId id) {
      return graph_.file(graph_.include(id).from).isProject();
    });
    if (fromProject == outside.includedBy.end()) return;
    for (const std::string& spelling : outside.spellings) {
      const auto [first, last] = byFileName_.equal_range(fileName(spelling));
      for (auto entry = first; entry != last; ++entry) {
        if (!entry->second->path().ends_with('/' + spelling)) continue;
        entry->second->refuse(
            concat(graph_.file(graph_.include(*fromProject).from).name, " may mean it by '",
                   spelling, "', which the scan ",
                   outside.path.empty() ? "does not find" : "finds outside the project"));
      }
    }
  }

  void searchOtherSource(const OtherSource& source) {
    const std::string_view name = pathFrom(graph_.root, source.path);
    search(textOf(source.path), source.path, name);
    for (const std::string_view spelling : source.spellings) {
      const auto [first, last] =
          byFileName_.equal_range(spelling.substr(spelling.find_last_of("/\\") + 1));
      for (auto entry = first; entry != last; ++entry) {
        entry->second->refuse(concat(name, " may include it, and no command shows how"));
      }
    }
  }

  void search(std::string_view text, std::string_view path, std::string_view shownName) {
    forEachOccurrence(text, [&](Occurrence occurrence) {
      const bool isFile = occurrence.kind == Occurrence::Kind::FileName;
      const auto [first, last] = (isFile ? byFileName_ : byMacro_).equal_range(occurrence.name);
      for (auto entry = first; entry != last; ++entry) {
        Proposal& proposal = *entry->second;
        if (isFile) {
          proposal.refuse(
              concat(kMayRepeat, "a macro in ", shownName, " has the name ", occurrence.name));
        } else if (occurrence.name == proposal.intent().keptMacro) {
          if (occurrence.kind != Occurrence::Kind::Undefinition) continue;
          proposal.refuse(concat(shownName, " can undefine the guard '", occurrence.name, '\''));
        } else if (path != proposal.path() && (occurrence.kind != Occurrence::Kind::Use ||
                                               occurrence.name != proposal.intent().testedMacro)) {
          proposal.refuse(concat("the name '", occurrence.name, "' is in use in ", shownName));
        }
      }
    });
  }

  const ProjectSnapshot& snapshot_;
  const Graph& graph_;
  const Overlays& overlays_;
  std::unordered_multimap<std::string_view, Proposal*> byMacro_;
  std::unordered_multimap<std::string_view, Proposal*> byFileName_;
  std::map<FileId, std::map<std::string, bool>> macros_;
  std::unordered_map<std::uint64_t, std::string_view> byContent_;  ///< The names of files.
};

}  // namespace

void refuseHazardousGuards(std::vector<Proposal>& proposals, const ProjectGraph& projectGraph,
                           const Overlays& overlays, const Overlays& texts) {
  GuardHazards hazards(projectGraph, overlays);
  for (Proposal& proposal : proposals) {
    if (!proposal.isRefused()) hazards.add(proposal, texts.at(proposal.path()));
  }
  hazards.searchProject();
}

}  // namespace layerlint
