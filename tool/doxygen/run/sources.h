#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/project_snapshot.h"
#include "graph/source_text.h"
#include "support/files.h"
#include "support/watched_file.h"

namespace layerlint::doxygen {

using SourceId = std::uint32_t;

/// A file, reduced by minimize().
struct MinimizedSource {
  std::string path;  ///< As includes reach it, which may be through a symlink.
  WatchedStamp stamp;
  bool readable = false;
  std::string text;

  static MinimizedSource read(std::string path, WatchedStamp stamp, const Overlays& revision);
  std::uint64_t hash() const;
  void fields(auto& visit) { visit(path, stamp, readable, text); }
};

/// A folder in which a header was looked for.
struct Listing {
  WatchedStamp stamp;
  std::vector<FolderEntry> entries;

  static Listing read(const std::string& path, const Overlays& revision);
  std::uint64_t hash() const;
};

struct Source {
  MinimizedSource minimized;
  std::string realPath;
  bool isExcluded = false;
  bool isReached = true;  ///< If not, the file is excluded and has not been read.
  bool hasMacroInclude = false;
  /// What Doxygen expanded its macro includes to, in an earlier round.
  std::vector<std::string> computedSpellings;
  /// The files that its includes may resolve to. With only these in the copy, Doxygen resolves them
  /// as it would in the whole project.
  std::vector<SourceId> candidates;
  /// Folders that its includes enter and leave again: "a/../b.h".
  std::vector<std::string> traversedFolders;
  /// The indexes of the include path's folders in which its includes are found.
  std::vector<std::uint32_t> usedFolders;
  /// Its spellings that Doxygen can find no file for, such as "vector". Sorted.
  std::vector<std::string_view> unresolvable;
};

/// The files that Doxygen may read: those of the snapshot, in its order, and then any others that
/// their includes find. Models Doxygen's header search, which differs from a compiler's.
class Sources {
 public:
  /// A file whose stamp is that of its entry in `cached` is not read again.
  Sources(const ProjectSnapshot& snapshot, std::vector<std::string> includePath,
          std::vector<MinimizedSource> cached, unsigned jobs);

  const std::deque<Source>& all() const { return sources_; }
  const Source& operator[](SourceId id) const { return sources_[id]; }
  const std::vector<std::string>& includePath() const { return includePath_; }
  const std::unordered_map<std::string, Listing>& listings() const { return listings_; }

  /// A path as cache keys have it, which is the same wherever the project lies.
  std::string_view portable(std::string_view path) const;
  std::string_view nameOf(SourceId id) const { return portable(sources_[id].minimized.path); }

  /// Whether the file's own includes are wanted: it is readable, lies in the project, and is not
  /// reached through a link.
  bool needsResult(SourceId id) const;

  /// Returns whether the spelling is new. It counts from the next findCandidates().
  bool addComputedSpelling(SourceId id, const std::string& spelling);
  void findCandidates();

  std::vector<MinimizedSource> takeMinimizedSources();

 private:
  struct Lookup {
    SourceId source = kNone;
    std::uint32_t folder = kNone;
    std::vector<std::string> traversedFolders;
  };

  /// An include for which Doxygen falls back on any file whose path ends alike.
  struct UnresolvedInclude {
    SourceId includer;
    std::string_view spelling;
    bool liesBeside;
  };

  /// Reads an excluded file once an include may lead to it.
  void markReached(SourceId id);
  void findCandidatesOf(SourceId id, std::vector<UnresolvedInclude>& unresolved);
  MinimizedSource load(std::string path, const WatchedStamp& stamp);
  const FolderEntry* findEntry(const std::string& folder, std::string_view name);
  Lookup findIn(std::string_view folder, std::string_view spelling);
  const Lookup& findOnIncludePath(std::string_view spelling);
  void lookUp(SourceId id, std::string_view spelling, bool quoted,
              std::vector<UnresolvedInclude>& unresolved);
  void addEndingMatches(const std::vector<UnresolvedInclude>& unresolved);

  const ProjectSnapshot& snapshot_;
  std::vector<std::string> includePath_;
  std::unordered_map<std::string, MinimizedSource> cached_;
  std::deque<Source> sources_;
  std::vector<SourceId> worklist_;  ///< Files whose candidates are yet to be found.
  std::unordered_map<std::string_view, SourceId> byPath_;
  /// Sorted by their reversed paths, the files that end alike lie together.
  std::vector<std::pair<std::string, SourceId>> reversedPaths_;
  std::unordered_map<std::string, Listing> listings_;
  std::unordered_map<std::string, Lookup> includePathLookups_;
};

}  // namespace layerlint::doxygen
