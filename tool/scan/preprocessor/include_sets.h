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

// The includes of every translation unit, stored in about as much memory as the graph. Most
// translation units take the same includes from a file, the file's usual include set, so each
// stores only the include sets in which it deviates.

namespace layerlint::scan {

struct Edge {
  std::uint32_t line;    ///< An index into SourceText::includes, or kNone.
  std::uint32_t target;  ///< A FileRecord::id.

  auto operator<=>(const Edge&) const = default;
};

/// The includes that a translation unit takes from one file.
struct IncludeSet {
  std::uint32_t file = 0;
  bool isEntered = false;   ///< False if the file's guard was already defined.
  std::vector<Edge> edges;  ///< Sorted.

  void fields(auto& visit) { visit(file, isEntered, edges); }
};

/// Why a scan could not continue. The location may be empty.
struct ScanError {
  Location location;
  std::string reason;
  bool isPastLimit = false;

  void fields(auto& visit) { visit(location.path, location.position, reason, isPastLimit); }
};

/// The scan of one command, or of one file with borrowed flags.
struct TranslationUnit {
  std::uint64_t key = 0;  ///< A hash of all inputs of the scan, except the disk.
  std::uint32_t configuration =
      0;  ///< Borrowed scans have a configuration of their own, after the last real one.
  std::uint32_t source = kNone;
  std::vector<std::uint32_t> forcedIncludes;
  /// The include sets that differ from their file's usual one.
  std::vector<std::uint32_t> deviations;
  ModuleUnit module;
  bool hasImports = false;
  std::vector<ScanError> gaps;
  /// Why the scan fell back to Clang's preprocessor. The reason is empty if it did not.
  ScanError fallback;
  /// After a fallback, the files that Clang read and their content hashes: Clang's result may
  /// depend on code as well as on directives.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> inputs;

  bool fellBack() const { return !fallback.reason.empty(); }
  void fields(auto& visit) {
    visit(key, configuration, source, forcedIncludes, deviations, module, hasImports, gaps,
          fallback, inputs);
  }
};

struct IncludeSets {
  std::uint32_t configurationCount = 0;
  std::vector<IncludeSet> all;
  std::vector<std::uint32_t> usual;  ///< By file: the first include set recorded, or kNone.
  /// By include set and configuration, the number of translation units that have it.
  std::vector<std::uint32_t> uses;

  std::uint32_t& usesOf(std::uint32_t includeSet, std::uint32_t configuration) {
    return uses[std::size_t{includeSet} * configurationCount + configuration];
  }
  /// A bit for each real configuration in which a translation unit has the include set.
  std::uint64_t configurationsOf(std::uint32_t includeSet) const;
  bool isBorrowed(std::uint32_t includeSet) const {
    return uses[std::size_t{includeSet} * configurationCount + configurationCount - 1] != 0;
  }

  void fields(auto& visit) { visit(configurationCount, all, usual, uses); }
};

/// Enumerates the include sets of a translation unit, by walking from its source and forced
/// includes.
class Replay {
 public:
  using Visit = std::function<void(std::uint32_t includeSet)>;

  Replay(const IncludeSets& includeSets, std::size_t fileCount);

  /// Restricts later walks to the files from which one of `files` can be reached.
  void narrowTo(const std::vector<std::uint32_t>& files);

  void forEachIncludeSet(const TranslationUnit& unit, const Visit& visit);

 private:
  const IncludeSets& includeSets_;
  std::vector<bool> isRelevant_;
  std::vector<std::uint32_t> visitedIn_;
  std::vector<std::uint32_t> current_;
  std::vector<std::uint32_t> waiting_;
  std::uint32_t generation_ = 0;
};

/// Deduplicates the include sets that the threads of a scan add. Thread-safe.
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

/// Turns what one thread's preprocessor does into include sets, one translation unit at a time.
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

  /// Stores the recorded include sets, fills in the unit's deviations, and restarts.
  void finish(TranslationUnit& unit);

  /// Hands the counts of all finished units to the store.
  void flush();

 private:
  struct FileState {
    std::uint32_t visits = 0;
    std::uint32_t lastTaken = kNone;
    std::uint64_t digest = 0;  ///< A chained hash of the file's id and of each edge taken.
    bool isEntered = false;
    // The previous translation unit's include set, which the next one mostly shares.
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
