#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "diff/file_change.h"
#include "graph/graph.h"

// What a branch does to a project, as plain data that refers to no graph. The places of all that is
// removed, fixed or broken are those in the base.

namespace layerlint::diff {

/// A finding that only one side has.
struct ChangedFinding {
  Finding finding;
  /// If the findings of several files, or of another, were moved to the one include that causes
  /// them: the File::name of each of those files, sorted.
  std::vector<std::string> files;
};

struct FindingChanges {
  std::vector<ChangedFinding> added;
  std::vector<ChangedFinding> fixed;
  /// New, but an exception, an allow comment or the baseline hides them.
  std::vector<ChangedFinding> suppressed;
  std::vector<Finding> gaps;  ///< All of the branch's, new or not.
  std::size_t old = 0;        ///< How many of the branch's unsuppressed findings the base has too.
};

/// An include line or an import, with the File::name of its two ends.
struct IncludeChange {
  std::string from;
  std::string to;
  Location location;
  EdgeKind kind = EdgeKind::Include;
  std::string verb;  ///< "includes" or "imports".
  bool inactive = false;
};

IncludeChange describeInclude(const Graph& graph, IncludeId id);

/// A dependency between two layers or folders that only one side has.
struct EdgeChange {
  std::string from;
  std::string to;
  std::uint32_t includes = 0;
  IncludeChange first;
  /// A shortest cycle that starts with this edge, without a repeat of `from`. Empty if there is
  /// none.
  std::vector<std::string> cycle;
};

/// An include because of which translation units read files that they do not on the other side.
struct IncludeBytes {
  IncludeChange include;
  std::uint32_t commands = 0;
  std::uint64_t bytes = 0;
};

/// The bytes that the compile commands read, summed over all of them.
struct ByteChanges {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
  std::vector<IncludeBytes> added;    ///< The most bytes first.
  std::vector<IncludeBytes> removed;  ///< Likewise.
  std::uint32_t newCommands = 0;      ///< Those whose source the base lacks.
  std::uint64_t ofNewCommands = 0;
  bool areEstimates = false;  ///< See costsAreEstimates.

  /// In percent. Nothing if the base reads nothing.
  std::optional<double> growth() const;
  bool exceeds(double percent) const;
};

/// What a change rebuilds.
struct Rebuild {
  std::vector<std::string> sources;  ///< Real paths, sorted.
  std::uint32_t allSources = 0;
  /// The CMake targets that are compiled or linked again, sorted. Nothing if they are not known.
  std::optional<std::vector<std::string>> targets;
  /// Not empty if `sources` has more than those that read a changed file: why.
  std::string reason;
};

/// A change to a file that decides how the sources are judged or built.
struct SettingChange {
  enum class Kind : std::uint8_t { Rules, Baseline, Build };

  Kind kind = Kind::Build;
  FileChange file;
  std::vector<std::string> details;  ///< "the rule 'x' is removed"

  /// "rules", "baseline" or "build".
  std::string_view kindName() const;
};

struct Diff {
  std::string base;    ///< As the user named it.
  std::string commit;  ///< Empty before the first commit.
  std::vector<FileChange> files;
  std::vector<SettingChange> settings;
  FindingChanges findings;
  std::vector<IncludeChange> addedIncludes;
  std::vector<IncludeChange> removedIncludes;
  std::string groups;  ///< What edges join: "layers" or "folders".
  std::vector<EdgeChange> addedEdges;
  std::vector<EdgeChange> removedEdges;
  ByteChanges bytes;
  Rebuild rebuild;
  std::optional<double> maxGrowth;  ///< In percent.

  bool growsTooMuch() const { return maxGrowth && bytes.exceeds(*maxGrowth); }
};

/// The cycles of the edges, each once.
std::vector<std::vector<std::string>> cyclesOf(const std::vector<EdgeChange>& edges);

}  // namespace layerlint::diff
