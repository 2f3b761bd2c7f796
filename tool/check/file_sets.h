#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/rules.h"
#include "graph/graph.h"
#include "targets/ownership.h"
#include "targets/targets.h"

namespace layerlint {

/// The files that a set expression names in a graph. The names are views into the graph.
struct FileSet {
  struct Member {
    FileId file = kNone;
    std::string_view name;  ///< What the capture took; empty if no capture matched the file.

    auto operator<=>(const Member&) const = default;
  };

  std::string label;            ///< The expression, as it was written.
  std::string capture;          ///< The name of the capture. Empty if there is none.
  std::vector<FileId> files;    ///< Sorted.
  std::vector<Member> members;  ///< Sorted. A file may have several names.
  /// For each captured name its files, sorted.
  std::map<std::string_view, std::vector<FileId>> named;
  std::vector<FileId> unnamed;  ///< The files that belong to every name.
  bool mayBeEmpty = false;
  /// The expression has a `<spelling>` or a `module:NAME`. An outside header or module is in the
  /// set only if some file uses it.
  bool hasSpellings = false;
  bool hasTargets = false;  ///< Some of the files come from a `target:NAME`.
  /// Of a list that is no layer: the names and members of its layers and targets.
  std::vector<std::pair<std::string, const std::vector<Member>*>> listed;

  bool contains(FileId file) const;
  /// The files of one name, with those that belong to every name.
  std::vector<FileId> filesFor(std::string_view name) const;
  /// "'api'", or "'backend' (cpu)" with a name.
  std::string describe(std::string_view name = {}) const;
  /// The same, with the name that the file has in the set. Of a list, the layer that holds it.
  std::string describeAt(FileId file) const;
};

/// Evaluates layers and other set expressions on a graph, and collects the errors in the rules that
/// only the graph reveals, such as a layer that matches no file.
class FileSets {
 public:
  FileSets(const Graph& graph, const Rules& rules, const Targets& targets);

  /// Results are cached by address, so `expression` must outlive this object. The result stays
  /// valid for as long as this object lives.
  const FileSet& of(const SetExpression& expression);

  /// Without the cache. An empty result is a problem if `mustMatch`.
  FileSet evaluate(const SetExpression& expression, bool mustMatch);

  /// The last term that puts the file into the set. Null if none does.
  const SetTerm* termNaming(const SetExpression& expression, FileId file);

  /// With the rules file's `owners`. Computed on first use.
  const Ownership& ownership();

  /// Evaluates a command-line argument: one term of a set, or a folder. Throws
  /// Error if it matches no file.
  std::vector<FileId> filesOf(std::string_view text);

  /// The layers that hold a file, in the order of the rules file: "api", "backend (cpu)".
  std::vector<std::string> layersOf(FileId file);

  /// By FileId: whether `exclude` names the file.
  const std::vector<bool>& excluded() const { return excluded_; }

  enum class Certainty : std::uint8_t { Surely, Perhaps };
  /// Whether the expression would match a file that is not in the graph, given its absolute path. A
  /// path that ends in a slash is a folder: Surely then asks whether all files in it would match,
  /// and Perhaps whether any could.
  bool wouldName(const SetExpression& expression, std::string_view path, Certainty certainty) const;

  void addProblem(Location location, std::string message);
  /// Throws Error if there has been a problem.
  void throwProblems();
  /// Notices about globs that match nothing, in a list whose other terms match.
  const std::vector<std::string>& notices() const { return notices_; }

 private:
  using Members = std::vector<FileSet::Member>;
  struct Name {
    std::string_view text;
    FileId file;

    auto operator<=>(const Name&) const = default;
  };

  void reportUnknownTarget(std::string_view name, const Location& location);
  const Members& membersOf(const SetTerm& term, FileSet& set);
  static Members matchIn(const std::vector<Name>& names, const Glob& glob);
  Members match(const SetTerm& term);
  Members membersOfTarget(const SetTerm& term);
  Members membersOfModule(const SetTerm& term);
  const std::vector<Name>& spellings(bool vendored);
  void reportNoMatch(const SetExpression& expression, const SetTerm* unmatched);
  std::string hintFor(const SetTerm& term) const;
  bool isInPack(const Location& location) const;

  const Graph& graph_;
  const Rules& rules_;
  const Targets& targets_;
  std::vector<Name> paths_;   ///< Sorted, like the spellings.
  std::vector<Name> copies_;  ///< Each with the file that it counts as.
  std::vector<Name> outsideSpellings_;
  std::vector<Name> vendoredSpellings_;
  bool hasSpellings_ = false;
  std::vector<bool> excluded_;
  std::optional<Ownership> ownership_;
  std::map<const SetExpression*, FileSet> sets_;
  std::map<std::string, Members> matches_;  ///< By a term's text.
  std::vector<Diagnostic> problems_;
  std::vector<std::string> notices_;
};

}  // namespace layerlint
