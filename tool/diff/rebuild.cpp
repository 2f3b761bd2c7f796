#include "diff/rebuild.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "diff/walk.h"
#include "graph/algorithms/digraph.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint::diff {
namespace {

// In lower case.
constexpr std::string_view kBuildNames[] = {"cmakelists.txt",
                                            "cmakepresets.json",
                                            "cmakeuserpresets.json",
                                            "makefile",
                                            "gnumakefile",
                                            "meson.build",
                                            "meson.options",
                                            "meson_options.txt",
                                            "build",
                                            "workspace",
                                            "configure",
                                            "conanfile.py",
                                            "conanfile.txt",
                                            "vcpkg.json",
                                            "sconstruct",
                                            "sconscript",
                                            "xmake.lua",
                                            "premake5.lua",
                                            "kconfig",
                                            "kbuild",
                                            "jamfile",
                                            "jamroot",
                                            "wscript",
                                            ".bazelrc",
                                            ".gn"};
constexpr std::string_view kBuildExtensions[] = {
    ".cmake", ".in",  ".mk",  ".mak",  ".am",  ".ac",  ".m4",  ".ninja", ".wrap", ".bazel",  ".bzl",
    ".gn",    ".gni", ".gyp", ".gypi", ".pro", ".pri", ".qbs", ".jam",   ".rsp",  ".vcxproj"};
constexpr std::string_view kDocumentExtensions[] = {".md", ".markdown", ".rst", ".adoc", ".dox"};

bool isAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::count(names, lowerCase(name)) != 0;
}

/// By FileId: whether the file is one of `files`, or leads to one by includes that `count`.
std::vector<bool> includersOf(const Graph& graph, std::vector<FileId> files,
                              bool (*counts)(const Include&)) {
  std::vector<Arc> backward;
  for (const Include& include : graph.includes()) {
    if (counts(include)) backward.push_back({include.to, include.from});
  }
  return Digraph(graph.files().size(), backward).reachedFrom(std::move(files));
}

bool isTaken(const Include& include) {
  return include.seenByCompiler();
}

bool startsAtAny(const Command& command, const std::vector<bool>& files) {
  const auto isMarked = [&](FileId file) { return files[file]; };
  return isMarked(command.source) || std::ranges::any_of(command.forcedIncludes, isMarked);
}

/// The sources of the commands that read a file that is marked.
std::vector<FileId> sourcesReading(const Graph& graph, const std::vector<bool>& isMarked) {
  std::vector<FileId> marked;
  for (FileId file = 0; file < isMarked.size(); ++file) {
    if (isMarked[file]) marked.push_back(file);
  }
  const std::vector<bool> mayRead = includersOf(graph, std::move(marked), isTaken);
  std::vector<FileId> sources;
  Walk walk(graph);
  for (CommandId id = 0; id < graph.commands.size(); ++id) {
    if (!startsAtAny(graph.commands[id], mayRead)) continue;
    std::vector<FileId> roots = graph.commands[id].forcedIncludes;
    roots.push_back(graph.commands[id].source);
    walk.from(roots, [&](const Include& include) { return include.isReadThroughBy(id); });
    if (std::ranges::any_of(walk.files(), [&](FileId file) { return isMarked[file]; })) {
      sources.push_back(graph.commands[id].source);
    }
  }
  return sources;
}

/// The changed files, and those whose includes lead elsewhere, as through a changed symlink.
std::vector<bool> touchedFiles(const Side& side) {
  std::vector<bool> isTouched = side.isChanged;
  for (IncludeId id = 0; id < side.graph.includes().size(); ++id) {
    const Include& include = side.graph.include(id);
    const FileId from = side.otherFile[include.from];
    if (!side.isAdded(id) || !include.seenByCompiler() || from == kNone) continue;
    // A file that no command reads on the other side has no includes to compare.
    if (side.other.file(from).isRead() && side.graph.file(include.from).isProject()) {
      isTouched[include.from] = true;
    }
  }
  return isTouched;
}

/// A file that is neither code nor a build file.
enum class OtherFile : std::uint8_t { Document, Hidden, Unknown };

/// The names as they end in `#embed`, in a string, or in the `.incbin` of an `asm`.
std::vector<std::string> withClosingQuotes(const std::vector<std::string>& names) {
  std::vector<std::string> quoted;
  for (const std::string& name : names) {
    for (const char* quote : {">", "\"", "\\\""}) quoted.push_back(name + quote);
  }
  return quoted;
}

class RebuildFinder {
 public:
  RebuildFinder(const GraphPair& graphs, const RebuildContext& context)
      : graphs_(graphs),
        graph_(graphs.after.graph),
        context_(context),
        isTouched_(touchedFiles(graphs.after)) {}

  Rebuild run() {
    std::vector<FileId> all;
    all.reserve(graph_.commands.size());
    for (const Command& command : graph_.commands) all.push_back(command.source);
    sortUnique(all);
    rebuild_.allSources = all.size();
    const bool isEverything = followOtherFiles();
    const std::vector<FileId> sources = isEverything ? all : findSources();
    for (const FileId source : sources) rebuild_.sources.push_back(graph_.file(source).path);
    std::ranges::sort(rebuild_.sources);
    if (!context_.targets.all().empty()) rebuild_.targets = targetsOf(sources, isEverything);
    return std::move(rebuild_);
  }

 private:
  std::string_view nameOf(const std::string& path) const { return pathFrom(graph_.root, path); }

  /// Whether the file is code, or one that only layerlint reads.
  bool isKnown(const FileChange& change) const {
    const std::string& path = change.path();
    return graph_.findPath(change.after) != kNone ||
           graphs_.before.graph.findPath(change.before) != kNone || isSourcePath(path) ||
           isHeaderPath(path) || fileName(path) == "compile_commands.json" ||
           std::ranges::count(context_.settings, path) != 0;
  }

  OtherFile kindOf(const std::string& path) const {
    if (isAmong(kDocumentExtensions, extensionOf(path))) return OtherFile::Document;
    const bool isHidden = fileName(path).starts_with('.') || nameOf(path).starts_with('.');
    return isHidden ? OtherFile::Hidden : OtherFile::Unknown;
  }

  /// Marks what the changed files that no compiler reads may bear on. Returns whether that is all.
  bool followOtherFiles() {
    std::map<OtherFile, std::vector<std::string>> names;
    for (const FileChange& change : context_.changes) {
      if (isBuildFile(change.path())) {
        rebuild_.reason = concat(nameOf(change.path()), " is a build file");
        return true;
      }
      if (!isKnown(change)) names[kindOf(change.path())].emplace_back(fileName(change.path()));
    }
    for (auto& [kind, ofKind] : names) {
      sortUnique(ofKind);
      if (followNames(kind, ofKind)) return true;
    }
    return false;
  }

  /// As followOtherFiles, for the files of one kind.
  bool followNames(OtherFile kind, const std::vector<std::string>& names) {
    const std::string some = names.size() == 1 ? names.front() : "a changed file";
    std::vector<std::string> naming = context_.filesThatName(names);
    const auto buildFile = std::ranges::find_if(naming, isBuildFile);
    const bool isInBuild = buildFile != naming.end();
    // Builds often name a document, to install it, and take no flags from one.
    if (isInBuild && kind != OtherFile::Document) {
      rebuild_.reason = concat(nameOf(*buildFile), " names ", some);
      return true;
    }
    const std::vector<bool> wasTouched = isTouched_;
    std::erase_if(naming, [&](const std::string& path) { return graph_.findPath(path) == kNone; });
    // Comments often name a document or a hidden file, but seldom in quotes.
    if (kind != OtherFile::Unknown && !naming.empty()) {
      naming = context_.filesThatName(withClosingQuotes(names));
    }
    for (const std::string& path : naming) {
      if (const FileId file = graph_.findPath(path); file != kNone) isTouched_[file] = true;
    }
    if (isInBuild || kind == OtherFile::Unknown) touchGeneratedFiles();
    if (isTouched_ != wasTouched) {
      rebuild_.reason = concat(some, " may be embedded, or generate code");
    }
    return false;
  }

  void touchGeneratedFiles() {
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      if (graph_.file(file).isRead() && context_.isGenerated(graph_.file(file))) {
        isTouched_[file] = true;
      }
    }
  }

  std::vector<FileId> findSources() const {
    std::vector<FileId> sources = sourcesReading(graph_, isTouched_);
    for (const FileId old : sourcesReading(graphs_.before.graph, touchedFiles(graphs_.before))) {
      const FileId source = graphs_.before.otherFile[old];
      if (source != kNone && graph_.file(source).compiled) sources.push_back(source);
    }
    sortUnique(sources);
    // Whoever imports a module is compiled again after its interface.
    std::vector<FileId> importers;
    for (const Include& include : graph_.includes()) {
      if (include.importsModule() && std::ranges::binary_search(sources, include.to)) {
        importers.push_back(include.from);
      }
    }
    const std::vector<bool> imports = includersOf(graph_, std::move(importers), isTaken);
    for (const Command& command : graph_.commands) {
      if (startsAtAny(command, imports)) sources.push_back(command.source);
    }
    sortUnique(sources);
    return sources;
  }

  /// The targets that compile the sources; nothing if that is not known of some source.
  std::optional<std::vector<TargetId>> compilersOf(const std::vector<FileId>& sources) const {
    const std::vector<Target>& targets = context_.targets.all();
    std::unordered_multimap<std::string_view, TargetId> listers;
    for (TargetId id = 0; id < targets.size(); ++id) {
      for (const std::string& path : targets[id].files) listers.emplace(path, id);
      listers.emplace(targets[id].name, id);
    }
    std::vector<TargetId> found;
    for (const FileId source : sources) {
      std::string_view key = graph_.file(source).path;
      // CMake writes unity sources and precompiled headers to CMakeFiles/TARGET.dir.
      constexpr std::string_view kOwnFolder = "/CMakeFiles/";
      if (const std::size_t at = key.rfind(kOwnFolder); at != npos) {
        key.remove_prefix(at + kOwnFolder.size());
        key = key.substr(0, key.find(".dir/"));
      }
      const auto [first, last] = listers.equal_range(key);
      if (first == last) return std::nullopt;
      for (auto lister = first; lister != last; ++lister) found.push_back(lister->second);
    }
    return found;
  }

  std::vector<std::string> targetsOf(const std::vector<FileId>& sources, bool isEverything) const {
    const std::vector<Target>& targets = context_.targets.all();
    std::vector<Arc> users;
    for (TargetId id = 0; id < targets.size(); ++id) {
      for (const auto list : {&Target::links, &Target::publicLinks, &Target::parts}) {
        for (const TargetId used : targets[id].*list) users.push_back({used, id});
      }
    }
    const auto compilers = isEverything ? std::nullopt : compilersOf(sources);
    const std::vector<bool> isRebuilt = compilers
                                            ? Digraph(targets.size(), users).reachedFrom(*compilers)
                                            : std::vector(targets.size(), true);
    std::vector<std::string> names;
    for (TargetId id = 0; id < targets.size(); ++id) {
      if (isRebuilt[id] && targets[id].kind != Target::Kind::Interface) {
        names.push_back(targets[id].name);
      }
    }
    std::ranges::sort(names);
    return names;
  }

  const GraphPair& graphs_;
  const Graph& graph_;
  const RebuildContext& context_;
  std::vector<bool> isTouched_;  ///< By FileId.
  Rebuild rebuild_;
};

}  // namespace

bool isBuildFile(std::string_view path) {
  return isAmong(kBuildNames, fileName(path)) || isAmong(kBuildExtensions, extensionOf(path));
}

Rebuild findRebuild(const GraphPair& graphs, const RebuildContext& context) {
  return RebuildFinder(graphs, context).run();
}

std::vector<bool> filesLeadingTo(const Graph& graph, std::span<const FileChange> changes) {
  std::vector<FileId> files;
  std::set<std::string_view> names;
  for (const FileChange& change : changes) {
    for (const std::string* path : {&change.before, &change.after}) {
      if (const FileId file = graph.findPath(*path); file != kNone) files.push_back(file);
      // On the side that lacks the file, its name leads to another file or to none.
      if (!path->empty() && (change.before != change.after || graph.findPath(*path) == kNone)) {
        names.insert(fileName(*path));
      }
    }
  }
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    if (line != nullptr && names.contains(fileName(line->spelling))) files.push_back(include.from);
  }
  return includersOf(graph, std::move(files), isHop);
}

}  // namespace layerlint::diff
