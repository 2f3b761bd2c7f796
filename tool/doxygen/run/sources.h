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

/// A file as Doxygen gets it.
struct MinimizedSource {
  std::string path;  ///< As includes reach it, which may be through a symlink.
  WatchedStamp stamp;
  bool readable = false;
  std::string text;

  static MinimizedSource read(std::string path, const WatchedStamp& stamp);
  std::uint64_t hash() const;
  void fields(auto& visit) { visit(path, stamp, readable, text); }
};

/// A folder in which a header was looked for.
struct Listing {
  WatchedStamp stamp;
  std::vector<FolderEntry> entries;

  static Listing read(const std::string& path);
  std::uint64_t hash() const;
};

struct Source {
  MinimizedSource skeleton;
  std::string realPath;
  bool isExcluded = false;
  bool isReached = true;  ///< If not, it is excluded and has not been read.
  bool hasMacroInclude = false;
  /// What Doxygen made of its macro includes in an earlier round.
  std::vector<std::string> computedSpellings;
  /// With these files beside it, Doxygen resolves its includes as it does with the whole project.
  std::vector<SourceId> candidates;
  /// Folders that its includes enter and leave again: "a/../b.h".
  std::vector<std::string> detours;
  /// The places in the include path where its includes are found.
  std::vector<std::uint32_t> usedFolders;
  /// Its spellings that Doxygen can find no file for, such as "vector". Sorted.
  std::vector<std::string_view> strangers;
};

/// The surveyed files, in their order, and then whatever else their includes find.
class Sources {
 public:
  /// `remembered` spares reading the files whose stamps are as they were.
  Sources(const ProjectSnapshot& snapshot, std::vector<std::string> includePath,
          std::vector<MinimizedSource> remembered, unsigned jobs);

  const std::deque<Source>& all() const { return sources_; }
  const Source& operator[](SourceId id) const { return sources_[id]; }
  const std::vector<std::string>& includePath() const { return includePath_; }
  const std::unordered_map<std::string, Listing>& listings() const { return listings_; }

  /// Whether Doxygen's word on the file is wanted.
  bool isSubject(SourceId id) const;

  /// Returns whether the spelling is new. It counts from the next findCandidates().
  bool addComputedSpelling(SourceId id, const std::string& spelling);
  void findCandidates();

  std::vector<MinimizedSource> takeSkeletons();

 private:
  struct Hit {
    SourceId source = kNone;
    std::uint32_t folder = kNone;
    std::vector<std::string> detours;
  };

  /// An include for which Doxygen falls back on any file whose path ends alike.
  struct Unfound {
    SourceId includer;
    std::string_view spelling;
    bool liesBeside;
  };

  /// Reads an excluded file once an include may lead to it.
  void reach(SourceId id);
  void findCandidatesOf(SourceId id, std::vector<Unfound>& unfound);
  MinimizedSource recall(std::string path, const WatchedStamp& stamp);
  const FolderEntry* findEntry(const std::string& folder, std::string_view name);
  Hit findIn(std::string_view folder, std::string_view spelling);
  const Hit& findOnIncludePath(std::string_view spelling);
  void lookUp(SourceId id, std::string_view spelling, bool quoted, std::vector<Unfound>& unfound);
  void addEndingMatches(const std::vector<Unfound>& unfound);

  const ProjectSnapshot& snapshot_;
  std::vector<std::string> includePath_;
  std::unordered_map<std::string, MinimizedSource> remembered_;
  std::deque<Source> sources_;
  std::vector<SourceId> waiting_;  ///< For their candidates to be found.
  std::unordered_map<std::string_view, SourceId> byPath_;
  /// Sorted by their reversed paths, the files that end alike lie together.
  std::vector<std::pair<std::string, SourceId>> reversedPaths_;
  std::unordered_map<std::string, Listing> listings_;
  std::unordered_map<std::string, Hit> includePathHits_;
};

}  // namespace layerlint::doxygen
