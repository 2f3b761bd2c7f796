#include "pipeline/fix/guard_doubts.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "graph/chains/translation_unit_view.h"
#include "pipeline/fix/mentions.h"
#include "report/fixes.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kMayRepeat = "it may be meant to be read more than once: ";

class GuardDoubts {
 public:
  GuardDoubts(const ProjectGraph& seen, const Overlays& overlays)
      : snapshot_(seen.snapshot), graph_(seen.graph), overlays_(overlays) {}

  void add(Proposal& proposal, const std::string& contents) {
    const Intent& intent = proposal.intent();
    if (intent.addsGuard) {
      judgeIncludes(proposal, proposal.file);
      judgeUnguardedIncluders(proposal);
      judgeArguments(proposal, contents);
      byFileName_.emplace(fileName(proposal.path()), &proposal);
    }
    for (const std::string* macro :
         {&intent.addedMacro, &intent.removedMacro, &intent.testedMacro}) {
      if (macro->empty()) continue;
      judgeOwnUses(proposal, *macro, contents);
      byMacro_.emplace(*macro, &proposal);
    }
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
      if (!file.isProject()) judgeNamesake(file);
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

  void judgeIncludes(Proposal& proposal, FileId file) const {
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
  void judgeUnguardedIncluders(Proposal& proposal) {
    std::set<FileId> seen = {proposal.file};
    for (std::vector<FileId> waiting = {proposal.file};
         !waiting.empty() && !proposal.isRefused();) {
      const File& file = graph_.file(waiting.back());
      waiting.pop_back();
      for (const IncludeId id : file.includedBy) {
        const FileId from = graph_.include(id).from;
        const File& includer = graph_.file(from);
        const SourceText* text = includer.text.get();
        if (!isHop(graph_.include(id)) || text == nullptr || text->pragmaOnce ||
            (text->guardInfo.guard == GuardInfo::Guard::Whole && !text->guardInfo.isRepeatable) ||
            !seen.insert(from).second) {
          continue;
        }
        judgeIncludes(proposal, from);
        if (!isSourcePath(includer.path)) byFileName_.emplace(fileName(includer.path), &proposal);
        waiting.push_back(from);
      }
    }
  }

  /// A macro that the header uses is an argument if an includer takes it back, or if two give it.
  void judgeArguments(Proposal& proposal, const std::string& contents) {
    std::set<FileId> includers;
    for (const IncludeId id : graph_.file(proposal.file).includedBy) {
      if (isHop(graph_.include(id))) includers.insert(graph_.include(id).from);
    }
    const std::string text = withoutByteOrderMark(contents);
    std::set<std::string_view> used;
    std::set<std::string_view> own;
    forEachMention(text, [&](Mention mention) {
      used.insert(mention.name);
      if (mention.kind == Mention::Kind::Definition) own.insert(mention.name);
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

  /// Those that a file defines or undefines, and whether it undefines them.
  const std::map<std::string, bool>& macrosOf(FileId file) {
    const auto [known, isNew] = macros_.try_emplace(file);
    std::map<std::string, bool>& macros = known->second;
    if (!isNew) return macros;
    forEachMention(textOf(graph_.file(file).path), [&](Mention mention) {
      const bool undefines = mention.kind == Mention::Kind::Undefinition;
      if (undefines || mention.kind == Mention::Kind::Definition) {
        macros[std::string(mention.name)] |= undefines;
      }
    });
    return macros;
  }

  /// In the fixed text, the guard's own two lines are all that may name its macro.
  static void judgeOwnUses(Proposal& proposal, const std::string& macro,
                           const std::string& contents) {
    const Fix* const fix = &proposal.fix();
    int uses = 0;
    forEachMention(withoutByteOrderMark(applyFixes(contents, {&fix, 1}).contents),
                   [&](Mention mention) { uses += mention.name == macro ? 1 : 0; });
    if (uses > (macro == proposal.intent().removedMacro ? 0 : 2)) {
      proposal.refuse(concat("it has another use for the name '", macro, '\''));
    }
  }

  /// Where the library is also installed, its includes may be taken to mean that copy. Then the
  /// graph does not show how the project's own header is included.
  void judgeNamesake(const File& outside) {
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
    forEachMention(text, [&](Mention mention) {
      const bool isFile = mention.kind == Mention::Kind::FileName;
      const auto [first, last] = (isFile ? byFileName_ : byMacro_).equal_range(mention.name);
      for (auto entry = first; entry != last; ++entry) {
        Proposal& proposal = *entry->second;
        if (isFile) {
          proposal.refuse(
              concat(kMayRepeat, "a macro in ", shownName, " has the name ", mention.name));
        } else if (mention.name == proposal.intent().keptMacro) {
          if (mention.kind != Mention::Kind::Undefinition) continue;
          proposal.refuse(concat(shownName, " can undefine the guard '", mention.name, '\''));
        } else if (path != proposal.path() && (mention.kind != Mention::Kind::Use ||
                                               mention.name != proposal.intent().testedMacro)) {
          proposal.refuse(concat("the name '", mention.name, "' is in use in ", shownName));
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
};

}  // namespace

void refuseDoubtfulGuards(std::vector<Proposal>& proposals, const ProjectGraph& seen,
                          const Overlays& overlays, const Overlays& texts) {
  GuardDoubts doubts(seen, overlays);
  for (Proposal& proposal : proposals) {
    if (!proposal.isRefused()) doubts.add(proposal, texts.at(proposal.path()));
  }
  doubts.searchProject();
}

}  // namespace layerlint
