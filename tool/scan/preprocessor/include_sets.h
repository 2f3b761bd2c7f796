#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/source_text.h"
#include "support/location.h"

// What each command includes, stored so that it takes about as much room as the merged graph: most
// commands take the same includes from a file, so each keeps only where it differs.

namespace layerlint::scan {

struct Edge {
  std::uint32_t line;    ///< An index into SourceText::includes, or kNone.
  std::uint32_t target;  ///< A FileRecord::id.

  auto operator<=>(const Edge&) const = default;
};

/// One way to read a file.
struct IncludeSet {
  std::uint32_t file = 0;
  bool isEntered = false;   ///< False if its guard kept the reader out.
  std::vector<Edge> edges;  ///< Sorted.

  void fields(auto& visit) { visit(file, isEntered, edges); }
};

/// Why a scan could not go on. The place may be empty.
struct ScanError {
  Location location;
  std::string reason;
  bool isPastLimit = false;

  void fields(auto& visit) { visit(location.path, location.position, reason, isPastLimit); }
};

/// The scan of one command, or of one file with borrowed flags.
struct TranslationUnit {
  std::uint64_t key = 0;  ///< Of all that it was made from, but for the disk.
  std::uint32_t configuration =
      0;  ///< Its configuration; after the last comes that for borrowed flags.
  std::uint32_t source = kNone;
  std::vector<std::uint32_t> forcedIncludes;
  std::vector<std::uint32_t> deviations;  ///< Its readings that are not their file's usual one.
  std::vector<ScanError> gaps;
  /// What sent it to Clang's plain preprocessor. The reason is empty if nothing did.
  ScanError fallback;
  /// The files that the plain preprocessor looked at, and a hash of each: for it, code matters too.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> inputs;

  bool fellBack() const { return !fallback.reason.empty(); }
  void fields(auto& visit) {
    visit(key, configuration, source, forcedIncludes, deviations, gaps, fallback, inputs);
  }
};

struct IncludeSets {
  std::uint32_t configurationCount = 0;
  std::vector<IncludeSet> all;
  std::vector<std::uint32_t> usual;  ///< By file: the first that was seen, or kNone.
  std::vector<std::uint32_t> uses;   ///< By reading and lane: how many units have it.

  std::uint32_t& usesOf(std::uint32_t includeSet, std::uint32_t configuration) {
    return uses[std::size_t{includeSet} * configurationCount + configuration];
  }
  /// A bit for each configuration that has it.
  std::uint64_t configurationsOf(std::uint32_t includeSet) const;
  bool isBorrowed(std::uint32_t includeSet) const {
    return uses[std::size_t{includeSet} * configurationCount + configurationCount - 1] != 0;
  }

  void fields(auto& visit) { visit(configurationCount, all, usual, uses); }
};

/// Finds the readings of units again.
class Replay {
 public:
  using Visit = std::function<void(std::uint32_t includeSet)>;

  Replay(const IncludeSets& includeSets, std::size_t fileCount);

  /// From now on, passes only through files from which one of these can be reached.
  void narrowTo(const std::vector<std::uint32_t>& files);

  void forEachIncludeSet(const TranslationUnit& unit, const Visit& visit);

 private:
  const IncludeSets& includeSets_;
  std::vector<bool> isOpen_;
  std::vector<std::uint32_t> seenIn_;
  std::vector<std::uint32_t> current_;
  std::vector<std::uint32_t> waiting_;
  std::uint32_t round_ = 0;
};

/// Lets the threads of a scan add to the readings.
class IncludeSetStore {
 public:
  explicit IncludeSetStore(IncludeSets& includeSets);

  struct Entry {
    std::uint32_t includeSet = kNone;
    bool isUsual = false;
  };
  Entry add(IncludeSet includeSet);
  void addUses(std::span<const std::uint32_t> counts);
  std::uint32_t configurationCount() const { return includeSets_.configurationCount; }

 private:
  IncludeSets& includeSets_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::uint32_t> byHash_;
};

/// Notes what one thread's preprocessor does, a unit at a time.
class Recorder {
 public:
  explicit Recorder(IncludeSetStore& store) : store_(store) {}

  /// Forgets all since the last finish().
  void restart();

  void visit(std::uint32_t file, bool isEntered) {
    if (file >= files_.size()) files_.resize(file + file / 2 + 64);
    FileState& state = files_[file];
    if (state.visits++ == 0) {
      visited_.push_back(file);
      state.digest = mix(file);
    }
    state.isEntered |= isEntered;
  }
  std::uint32_t visitsOf(std::uint32_t file) const {
    return file < files_.size() ? files_[file].visits : 0;
  }

  /// The file must have been visited.
  void take(std::uint32_t file, Edge edge) {
    FileState& state = files_[file];
    taken_.push_back({edge, state.lastTaken});
    state.lastTaken = static_cast<std::uint32_t>(taken_.size() - 1);
    state.digest = mix(state.digest ^ (std::uint64_t{edge.line} << 32 | edge.target));
  }

  void finish(TranslationUnit& unit);

  /// Hands the counts of all finished units to the store.
  void flush();

 private:
  struct FileState {
    std::uint32_t visits = 0;
    std::uint32_t lastTaken = kNone;
    std::uint64_t digest = 0;  ///< A chained hash of the file's id and of each edge taken.
    bool isEntered = false;
    // The last unit's, which is mostly the next one's too.
    IncludeSetStore::Entry lastEntry;
    std::uint64_t lastDigest = 0;
  };
  struct Taken {
    Edge edge;
    std::uint32_t previous;  ///< In the same file.
  };

  static std::uint64_t mix(std::uint64_t value) {
    value = (value + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 29)) * 0x94d049bb133111eb;
    return value ^ (value >> 32);
  }

  IncludeSetStore::Entry entryOf(std::uint32_t file);

  IncludeSetStore& store_;
  std::vector<FileState> files_;
  std::vector<std::uint32_t> visited_;
  std::vector<Taken> taken_;
  std::unordered_map<std::uint64_t, IncludeSetStore::Entry> byDigest_;
  std::vector<std::uint32_t> uses_;
};

}  // namespace layerlint::scan
