#include "scan/coverage/coverage.h"

#include <algorithm>
#include <map>
#include <set>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr Position kTop{1, 1};

/// The other checkout below the root, such as a git worktree, that has all the project files which
/// a configuration reads. Empty if there is none.
std::string_view nestedCheckoutOf(std::uint32_t configuration, const ProjectTree& tree,
                                  const Graph& graph) {
  std::string_view sample;
  std::string_view folder;
  for (const File& file : graph.files()) {
    if (!file.isProject() || (file.readIn >> configuration & 1) == 0) continue;
    if (folder.empty()) folder = parentPath(sample = file.path);
    while (!isWithin(file.path, folder)) folder = parentPath(folder);
    if (folder == tree.root) return {};
  }
  for (; folder.size() > tree.root.size(); folder = parentPath(folder)) {
    const bool hasCounterpart = tree.lists(joinPath(tree.root, pathFrom(folder, sample)));
    if (hasCounterpart &&
        (!tree.lists(sample) || stampOf(joinPath(folder, ".git")) != FileStamp{})) {
      return folder;
    }
  }
  return {};
}

/// The databases that say nothing about this project, with the reason for each.
std::map<std::uint32_t, std::string> uselessDatabases(const Settings& settings,
                                                      const BuildModel& model,
                                                      const ProjectTree& tree, const Graph& graph) {
  ConfigurationSet useful = 0;
  for (const File& file : graph.files()) useful |= file.isProject() ? file.readIn : 0;
  std::map<std::uint32_t, std::string> useless;
  for (std::uint32_t index = 0; index < settings.databases.size() && !settings.headerOnly;
       ++index) {
    if (const auto nested = nestedCheckoutOf(index, tree, graph); !nested.empty()) {
      useless[index] =
          concat("this database names only files in '", pathFrom(settings.root, nested),
                 "', which is another checkout; configure this one, or set --root or -p");
    }
    if ((useful >> index & 1) != 0) continue;
    const auto& commands = model.build.commands;
    const auto isOwn = [&](const CompileCommand& one) { return one.configuration == index; };
    const auto first = std::ranges::find_if(commands, isOwn);
    if (first == commands.end() && model.build.refusals.empty()) {
      useless[index] =
          "this database has no C or C++ compile commands; configure the build again, or pass "
          "--no-build if the project has nothing to compile";
    } else if (first != commands.end() && std::ranges::none_of(commands, [&](const auto& one) {
                 return isOwn(one) && isWithin(resolvedPath(one.source), settings.root);
               })) {
      useless[index] = concat("this database names no file under the root '", settings.root,
                              "' (its first is '", first->source,
                              "'), so it is from another checkout; configure this one, or set "
                              "--root or -p");
    }
  }
  return useless;
}

/// Sources in a build folder count as generated, and are not checked. That is wrong where the
/// database was written among the real sources, as by `cd src && bear -- make`. Returns the number
/// of commands that may be affected.
std::size_t commandsBesideDatabase(const std::string& database, const Settings& settings,
                                   const Graph& graph) {
  const std::string_view folder = parentPath(database);
  if (folder == settings.root || !isWithin(folder, settings.root) ||
      isRegularFile(joinPath(folder, "CMakeCache.txt")) ||
      isRegularFile(joinPath(folder, "build.ninja"))) {
    return 0;
  }
  const auto includesSource = [&](IncludeId id) {
    return isSourcePath(graph.file(graph.include(id).to).path);
  };
  return std::ranges::count_if(graph.commands, [&](const Command& command) {
    const File& source = graph.file(command.source);
    return isWithin(source.path, folder) && std::ranges::none_of(source.includes, includesSource);
  });
}

/// Reports a gap if most of the commands are affected, and otherwise a notice.
void reportSourcesBesideDatabases(const Settings& settings, const Graph& graph,
                                  std::set<Diagnostic>& gaps, std::vector<std::string>& notices) {
  for (const std::string& database : settings.databases) {
    const std::size_t count = commandsBesideDatabase(database, settings, graph);
    if (count == 0) continue;
    std::string message = concat(
        '\'', pathFrom(settings.root, parentPath(database)),
        "' holds the database, so it counts as a build folder and is not checked, though "
        "it has the source of ",
        counted(count, "command"), "; if that is no generated code, move the database to the root");
    if (count * 2 > graph.commands.size()) {
      gaps.insert({{database, kTop}, std::move(message)});
    } else {
      notices.push_back(std::move(message));
    }
  }
}

constexpr const char* kSourceIsGone =
    "cannot scan this file: a compile command names it, but it does not exist; generate it first, "
    "or configure the build again";

/// A unity source stands for the sources that it includes.
void addMissingUnitySources(const Graph& graph, std::set<Diagnostic>& gaps) {
  for (const Command& command : graph.commands) {
    const File& source = graph.file(command.source);
    if (source.isProject()) continue;
    for (const IncludeId id : source.includes) {
      const File& part = graph.file(graph.include(id).to);
      if (part.kind == FileKind::Missing && graph.include(id).seenByCompiler() &&
          part.spellings.front().starts_with('/') && isSourcePath(part.spellings.front())) {
        gaps.insert({{resolvedPath(part.spellings.front()), kTop}, kSourceIsGone});
      }
    }
  }
}

/// Without a scan the graph is Doxygen's, whose imports cannot be relied on.
void addUnscannedImports(const Graph& graph, std::set<Diagnostic>& gaps) {
  for (const File& file : graph.files()) {
    if (!file.isProject() || file.text == nullptr) continue;
    const auto line = std::ranges::find_if(file.text->includes, [&](const IncludeLine& each) {
      return each.isImport() && !file.text->isNeverTaken(each);
    });
    if (line == file.text->includes.end()) continue;
    gaps.insert({{file.path, line->position, line->length},
                 "the imports of this file were not checked, since only the scan follows them; "
                 "drop --no-scan"});
  }
}

}  // namespace

std::vector<Diagnostic> findGaps(const Settings& settings, const BuildModel& model,
                                 const ProjectTree& tree, const Results& results,
                                 const Graph& graph, std::vector<std::string>& notices) {
  std::set<Diagnostic> gaps;
  for (const auto& file : results.disk.files) {
    const FileId id = file->failure.empty() ? kNone : graph.findPath(file->path);
    if (id == kNone || !graph.file(id).isProject()) continue;
    gaps.insert(
        {{file->path, kTop},
         concat("cannot read this file: ", file->failure, "; mend that, or name it in 'exclude'")});
  }
  const auto useless = uselessDatabases(settings, model, tree, graph);
  for (const auto& [index, reason] : useless)
    gaps.insert({{settings.databases[index], kTop}, reason});
  reportSourcesBesideDatabases(settings, graph, gaps, notices);
  for (const auto& [source, reason] : model.build.refusals) {
    gaps.insert({{resolvedPath(source), kTop}, concat("cannot scan this file: ", reason)});
  }
  addMissingUnitySources(graph, gaps);
  if (settings.textOnly) addUnscannedImports(graph, gaps);

  // A broken header stops every command that reads it.
  std::map<Diagnostic, std::set<std::string>> stopped;
  for (std::size_t index = 0; index < results.commands.size(); ++index) {
    const TranslationUnit& unit = results.commands[index];
    if (unit.gaps.empty() || useless.contains(unit.configuration)) continue;
    const std::string source = resolvedPath(model.build.commands[index].source);
    if (unit.source == kNone) {
      gaps.insert({{source, kTop}, kSourceIsGone});
      continue;
    }
    for (const auto& [place, reason, isPastLimit] : unit.gaps) {
      stopped[{place.path.empty() ? Location{source, kTop} : place, reason}].insert(source);
    }
  }
  for (const TranslationUnit& unit : results.borrowed) {
    for (const auto& [place, reason, isPastLimit] : unit.gaps) {
      stopped[{place, reason}].insert(results.disk.files[unit.source]->path);
    }
  }
  for (const auto& [gap, sources] : stopped) {
    const std::string others =
        sources.size() > 1 ? concat(" and ", counted(sources.size() - 1, "other file")) : "";
    gaps.insert({gap.location, concat("cannot scan ", pathFrom(settings.root, *sources.begin()),
                                      others, ": ", gap.message, "; make it compile first")});
  }
  return {gaps.begin(), gaps.end()};
}

std::vector<std::string> coverageNotices(const Settings& settings, const BuildModel& model) {
  std::vector<std::string> notices;
  if (const auto& programs = model.build.otherPrograms; !programs.empty()) {
    const std::set<std::string> names(programs.begin(), programs.end());
    notices.push_back(concat("passed over ", counted(programs.size(), "entry", "entries"),
                             " of the database whose program does not seem to compile its source: ",
                             join({names.begin(), names.end()}, ", ")));
  }
  const std::set<std::string> others(model.build.otherSources.begin(),
                                     model.build.otherSources.end());
  if (others.empty()) return notices;
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> names;
  for (const std::string& path : others) {
    if (names.size() < kMostNamed) names.emplace_back(pathFrom(settings.root, resolvedPath(path)));
  }
  notices.push_back(concat(
      "not scanned, as not in a language of the C preprocessor: ", join(names, ", "),
      others.size() > kMostNamed ? concat(" and ", others.size() - kMostNamed, " more") : ""));
  return notices;
}

}  // namespace layerlint::scan
