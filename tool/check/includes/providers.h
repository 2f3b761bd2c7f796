#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/includes/library_headers.h"
#include "graph/components.h"
#include "graph/graph.h"
#include "graph/symbol_index.h"

namespace layerlint {

/// A header that a file could include.
struct Header {
  FileId file = kNone;  ///< kNone if it is known by its spelling alone.
  /// With its delimiters. Empty unless the standard, a pragma or a mapping file gives it.
  std::string spelling;

  bool exists() const { return file != kNone || !spelling.empty(); }
  auto operator<=>(const Header&) const = default;
};

/// A use, and the headers that would meet it.
struct Need {
  const Use* use = nullptr;
  /// The file that has the use. It is a header that the file at hand includes, if that header
  /// relies on its includer.
  FileId user = kNone;
  std::vector<FileId> declaredIn;  ///< The files that have what is needed, of those in reach.
  std::vector<FileId> best;        ///< The headers that are meant to be included for it.
  std::vector<FileId> other;       ///< Those that will do if none of `best` is included.
  Header header;                   ///< The one to add; it may not exist.
  /// The name is not the file's own business, so a missing include is no finding: the use is
  /// implicit, or comes from a header.
  bool isIndirect = false;
};

/// Says which headers provide what a file uses. Answers are computed on demand and kept, so an
/// object serves one thread.
class Providers {
 public:
  /// `graph.symbols` must be set. `excluded` is by FileId: those files count as a library.
  Providers(const Graph& graph, const std::vector<bool>& excluded);
  Providers(const Providers&) = delete;
  Providers& operator=(const Providers&) = delete;

  const Graph& graph() const { return graph_; }
  const SymbolIndex& index() const { return index_; }
  const Components& components() const { return components_; }
  const LibraryHeaders& libraries() const { return libraries_; }
  const Symbol& symbolOf(const Need& need) const { return index_.symbols[need.use->symbol]; }

  /// A file of the project that is not excluded. Any other belongs to a library.
  bool isOwn(FileId file) const { return isOwn_[file]; }

  /// What the file needs from other files, with what its headers need from their includer.
  const std::vector<Need>& needsOf(FileId file);

  /// The file and all that it includes, directly or not, in any branch. Sorted.
  const std::vector<FileId>& reachOf(FileId file);
  bool reaches(FileId from, FileId to);

  /// Why including the file does something by itself, to follow its name. Empty if it does not.
  const std::string& effectOf(FileId file);

  /// Whether a file that reaches this one must go on doing so, for its effect.
  bool mustStay(FileId file) {
    return !effectOf(file).empty() && effectOf(file) != kComesWithCompiler;
  }
  /// Whether that effect is only a FileSymbols::latentEffect.
  bool isLatent(FileId file) { return &effectOf(file) == &index_.files[file].latentEffect; }
  /// What `file` could include to go on reaching `brought`. It may not exist.
  Header standInFor(FileId file, FileId brought);
  /// Whether it defines a macro that another header tests without including it.
  bool configures(FileId file);

  /// False for the private parts of the C++ library, which declare helpers with everyday names.
  bool isMeantForUsers(FileId file) const;
  /// Whether `file` has an unresolved name that `header` declares.
  bool mayUse(FileId file, FileId header) const;
  /// `names` is sorted.
  bool declaresAny(FileId header, const std::vector<NameHash>& names) const;
  /// The unresolved names of the file that nothing in its reach declares, sorted. It can get those
  /// only from what its includer has included before it.
  const std::vector<NameHash>& undeclaredIn(FileId file);

  /// Whether the includer passes the header on to its own includers, as an umbrella header does.
  bool isExport(const Include& include) const;

  /// Whether a forward declaration in the file would meet the need.
  bool canDeclare(FileId file, const Need& need) const;

  /// "src/log.h" or "<vector>".
  std::string nameOf(const Header& header) const;

 private:
  void addNeeds(FileId file, const Use& use, FileId user, std::vector<Need>& needs);
  bool addStandardProviders(FileId file, const Symbol& symbol, Need& need);
  void addProviders(FileId file, const std::vector<FileId>& declaring, Need& need);
  void addMappedProviders(FileId file, const Symbol& symbol, Need& need);
  Header publicHeaderFor(FileId file, FileId declaring);
  bool isPrivateTo(FileId file, FileId header) const;
  bool isAlwaysThere(FileId file, const Header& header, const std::vector<FileId>& declaredIn);
  const std::vector<FileId>& unconditionalReachOf(FileId file);
  bool isIncludedByOwnFile(FileId header, FileId within);
  Header resolve(FileId file, const std::string& spelling) const;
  const std::vector<FileId>& exportersOf(FileId file);
  bool isPlatformPart(FileId file) const;
  void findConfigurationHeaders();

  const Graph& graph_;
  const SymbolIndex& index_;
  std::vector<bool> isOwn_;
  Components components_;
  LibraryHeaders libraries_;
  std::unordered_map<FileId, std::vector<Need>> needs_;
  /// The uses of a header that nothing in its reach declares, each with the file that has it.
  std::unordered_map<FileId, std::vector<std::pair<const Use*, FileId>>> unmet_;
  std::unordered_map<FileId, std::vector<NameHash>> undeclared_;
  std::unordered_map<FileId, std::vector<FileId>> reach_;
  std::unordered_map<FileId, std::vector<FileId>> unconditionalReach_;
  std::unordered_map<FileId, std::vector<FileId>> exporters_;
  std::vector<bool> configures_;  ///< By FileId, once it is asked for.
};

}  // namespace layerlint
