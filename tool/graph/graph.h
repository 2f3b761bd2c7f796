#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/source_text.h"
#include "support/location.h"

namespace layerlint {

using FileId = std::uint32_t;
using IncludeId = std::uint32_t;
using CommandId = std::uint32_t;

/// A bit for each of Graph::configurations.
using ConfigurationSet = std::uint64_t;

enum class FileKind : std::uint8_t {
  Project,
  Outside,  ///< A system, generated or fetched file.
  Missing,  ///< A spelling that leads to no file, or a module that no one file provides.
};

struct File {
  /// A project file's path from the root; `module:NAME` for a missing module; or else `<spelling>`.
  std::string name;
  std::string path;  ///< Absolute and real. Empty if the file is missing.
  FileKind kind = FileKind::Project;
  /// For a file outside the project, every spelling by which it is included, without delimiters.
  /// For a project file, the spellings of its copies outside the project.
  std::vector<std::string> spellings;
  /// The real paths of the installed or staged copies that count as this file.
  std::vector<std::string> copies;
  /// The module units that scans have made of the file. A missing module has just its name.
  std::vector<ModuleUnit> modules;
  /// The configurations in which a translation unit reads the file. A file whose guard another file
  /// has always defined first is not read.
  ConfigurationSet readIn = 0;
  bool compiled = false;    ///< It is the source file of a compile command.
  bool documented = false;  ///< Doxygen's output has the file.
  /// The file is excluded and no checked file reaches it, so its includes are not in the graph. Its
  /// text may have been left empty.
  bool isSkipped = false;
  /// The search path that resolved the lines which no translation unit takes: that of the file's
  /// first reader, or of the nearest command. kNone if there are no such lines, or no such command.
  std::uint32_t searchPath = kNone;
  /// Null for a missing file, and for a project file that could not be read.
  std::shared_ptr<const SourceText> text;

  std::vector<IncludeId> includes;    ///< Kept by Graph.
  std::vector<IncludeId> includedBy;  ///< Kept by Graph.

  bool isProject() const { return kind == FileKind::Project; }
  bool isRead() const { return readIn != 0; }
  bool isMissingModule() const { return kind == FileKind::Missing && !modules.empty(); }
};

/// The evidence for an include, which decides how rules treat it.
enum class EdgeStatus : std::uint8_t {
  Taken,     ///< A translation unit takes the include.
  Inferred,  ///< Doxygen or a borrowed scan takes it, in a file that no command reads.
  Inactive,  ///< In a conditional branch that no scan takes. Never in `#if 0`.
  Reached,   ///< A Doxygen map without edges shows that `from` reaches `to`, but not how.
  Refuted,   ///< Doxygen has it, but the source or the compiler says otherwise. Rules ignore it.
};

/// The language construct behind an edge. Unlike its status, the kind depends on the source alone.
enum class EdgeKind : std::uint8_t {
  Include,  ///< Textual inclusion: #include, #include_next or #import.
  /// `import <header>;`. The importer gets the header's macros, and counts as one of its readers.
  HeaderImport,
  /// `import NAME;` or `module NAME;`, to the file that provides the module. That file is another
  /// translation unit: the importer does not read it, and its own commands decide what it takes.
  ModuleImport,
};

/// An edge: one include line or import, and the file that it resolves to. A line that translation
/// units resolve differently gives several edges.
struct Include {
  FileId from = kNone;
  FileId to = kNone;
  std::uint32_t line = kNone;  ///< An index into SourceText::includes, if the source has the line.
  EdgeStatus status = EdgeStatus::Taken;
  EdgeKind kind = EdgeKind::Include;
  bool seenByDoxygen = false;
  bool seenWithBorrowedFlags = false;
  /// The include counts as taken, though all readers skip it: the #ifndef around it tests the
  /// header's own guard.
  bool isSkippedByRedundantGuard = false;
  /// Which of the translation units that read `from` take the include: if true, all but
  /// `exceptions`; if false, only `exceptions`.
  bool takenByDefault = true;
  std::vector<CommandId> exceptions;  ///< Sorted.

  bool seenByCompiler() const { return status == EdgeStatus::Taken; }
  bool isTakenByEveryReader() const {
    return seenByCompiler() && takenByDefault && exceptions.empty();
  }
  /// Meaningful only for a command whose translation unit reads `from`.
  bool isTakenBy(CommandId command) const;
  /// The same, and the translation unit goes on to read `to`. Use this to walk a translation unit.
  bool isReadThroughBy(CommandId command) const { return !importsModule() && isTakenBy(command); }

  bool isImport() const { return kind != EdgeKind::Include; }
  bool importsModule() const { return kind == EdgeKind::ModuleImport; }
  /// For messages: "includes" or "imports", and "include" or "import".
  std::string_view verb() const { return isImport() ? "imports" : "includes"; }
  std::string_view noun() const { return isImport() ? "import" : "include"; }
};

/// A compile command, and so one translation unit.
struct Command {
  FileId source = kNone;
  /// The files that flags include before the source. They have no edge, since no line names them.
  std::vector<FileId> forcedIncludes;
  std::uint32_t configuration = 0;
  std::uint32_t searchPath = kNone;  ///< An index into Graph::searchPaths.
  ModuleUnit module;
  bool hasImports = false;  ///< Of a module or a header unit, in any file that it reads.

  /// Such a translation unit cannot be parsed without compiled interfaces.
  bool usesModules() const { return hasImports || !module.name.empty(); }
};

/// Where a command looks for headers, in order. The paths are real.
struct SearchPath {
  std::vector<std::string> folders;
  std::uint32_t firstAngled = 0;          ///< Earlier folders serve only quoted includes.
  std::vector<std::uint32_t> frameworks;  ///< The indexes of the folders that hold frameworks.
};

/// A file that no compile command reads, but that another tool preprocesses: a .rc or a shader.
struct OtherSource {
  std::string path;
  std::vector<std::string> spellings;  ///< Of its includes.
};

struct DoxygenEvidence;
class HeaderResolver;
struct ParseEvidence;
struct SymbolIndex;

/// The include graph: the union of all translation units, with the evidence for each edge. The same
/// input always gives the same ids.
class Graph {
 public:
  /// Absolute and real.
  std::string root;
  /// What each configuration is called: its -p argument. Empty without a scan.
  std::vector<std::string> configurations;
  std::vector<Command> commands;
  std::vector<SearchPath> searchPaths;
  /// Set with the search paths. See graph/header_resolver.h.
  std::shared_ptr<HeaderResolver> resolver;
  /// What could not be checked, each with the cause and the remedy. A path that ends in a slash is
  /// a project folder whose files are unknown.
  std::vector<Diagnostic> gaps;
  /// The flags of compile commands that may bear on includes, and that the scan did not follow.
  std::vector<std::string> unfollowedFlags;
  /// Null unless Doxygen's output was merged. See graph/doxygen_evidence.h.
  std::shared_ptr<const DoxygenEvidence> doxygen;
  /// Null unless headers were parsed. See graph/parse_evidence.h.
  std::shared_ptr<const ParseEvidence> parses;
  /// Null unless symbols were indexed. See graph/symbol_index.h.
  std::shared_ptr<const SymbolIndex> symbols;
  /// Reads the files on each call, since few runs need them. Empty without a scan.
  std::function<std::vector<OtherSource>()> readOtherSources;
  /// The project's file system finds a file under a name in another case.
  bool ignoresCase = false;

  void reserve(std::size_t files, std::size_t includes);
  FileId addFile(File file);
  IncludeId addInclude(Include include);
  /// Removes all files and includes, to add them anew.
  void clearFiles();

  const std::vector<File>& files() const { return files_; }
  const std::vector<Include>& includes() const { return includes_; }
  const File& file(FileId id) const { return files_[id]; }
  const Include& include(IncludeId id) const { return includes_[id]; }
  /// To add evidence. Names, paths and the ends of an include must stay as they are.
  File& file(FileId id) { return files_[id]; }
  Include& include(IncludeId id) { return includes_[id]; }

  /// By its real path or that of a copy; kNone if it is not in the graph.
  FileId findPath(std::string_view path) const;
  /// A project file by its path from the root, or kNone.
  FileId findProjectFile(std::string_view name) const;
  /// The one missing file of that spelling, added if it is new.
  FileId missingFile(std::string_view spelling);
  /// The same for a module or a partition.
  FileId missingModule(std::string_view name);

  /// Null if the source does not have the line.
  const IncludeLine* lineOf(const Include& include) const;
  /// The header's name in the source, or 1:1 if the source does not have the line.
  Location locationOf(const Include& include) const;
  /// The branches that the include lies in: "#ifdef _WIN32". Empty if there are none.
  std::string conditionOf(const Include& include) const;

  /// The files that a command reads or finds missing, each once. Imported modules are not read.
  std::vector<FileId> filesReadBy(CommandId command) const;

 private:
  struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const {
      return std::hash<std::string_view>()(text);
    }
  };

  std::vector<File> files_;
  std::vector<Include> includes_;
  /// By path; a missing file by its name.
  std::unordered_map<std::string, FileId, TextHash, std::equal_to<>> index_;
};

}  // namespace layerlint
