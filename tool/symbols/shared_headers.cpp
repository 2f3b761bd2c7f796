#include "symbols/shared_headers.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace layerlint {
namespace {

/// Making and loading a precompiled header costs about what this many units spend on its files.
constexpr std::uint64_t kCostInUnits = 2;
/// In bytes of source that need not be parsed. Less does not pay for starting Clang once more.
constexpr std::uint64_t kLeastGain = 400'000;
/// Clang merges the lookup tables of more than four chained precompiled headers, and Clang 19 then
/// crashes on reading the next.
constexpr unsigned kMostDepth = 4;

/// The files that exactly the same units read.
struct ReaderClass {
  llvm::BitVector readers;
  std::vector<FileId> files;
  std::uint64_t bytes = 0;
};

/// Greedily takes the set of units whose common files save the most, and goes on within that set
/// and beside it.
class SharingPlanner {
 public:
  explicit SharingPlanner(std::vector<SharedHeaders>& forest) : forest_(forest) {}

  void plan(const std::vector<ReaderClass>& classes, llvm::BitVector units, std::uint32_t parent) {
    const unsigned depth = parent == kNone ? 0 : forest_[parent].depth + 1;
    while (depth < kMostDepth) {
      const std::vector<ReaderClass> left = restrictedTo(classes, units);
      const ReaderClass* best = bestOf(left);
      if (best == nullptr) return;
      SharedHeaders shared = {parent, depth};
      if (parent != kNone) shared.files = forest_[parent].files;
      std::vector<ReaderClass> rest;
      for (const ReaderClass& other : left) {
        if (covers(other, *best)) {
          shared.files.insert(shared.files.end(), other.files.begin(), other.files.end());
        } else {
          rest.push_back(other);
        }
      }
      std::ranges::sort(shared.files);
      for (const unsigned unit : best->readers.set_bits()) shared.units.push_back(unit);
      forest_.push_back(std::move(shared));
      plan(rest, best->readers, forest_.size() - 1);
      units.reset(best->readers);
    }
  }

 private:
  static bool covers(const ReaderClass& wider, const ReaderClass& narrower) {
    return std::ranges::equal(narrower.readers.getData(), wider.readers.getData(),
                              [](auto few, auto many) { return (few & ~many) == 0; });
  }

  static std::vector<ReaderClass> restrictedTo(const std::vector<ReaderClass>& classes,
                                               const llvm::BitVector& units) {
    std::vector<ReaderClass> merged;
    llvm::DenseMap<llvm::BitVector, std::size_t> indexOf;
    for (const ReaderClass& each : classes) {
      llvm::BitVector readers = each.readers;
      readers &= units;
      if (readers.count() <= kCostInUnits) continue;
      const auto [known, isNew] = indexOf.try_emplace(readers, merged.size());
      if (isNew) merged.push_back({std::move(readers)});
      ReaderClass& target = merged[known->second];
      target.files.insert(target.files.end(), each.files.begin(), each.files.end());
      target.bytes += each.bytes;
    }
    return merged;
  }

  static const ReaderClass* bestOf(const std::vector<ReaderClass>& classes) {
    const ReaderClass* best = nullptr;
    std::uint64_t bestGain = kLeastGain;
    for (const ReaderClass& candidate : classes) {
      std::uint64_t bytes = 0;
      for (const ReaderClass& other : classes) bytes += covers(other, candidate) ? other.bytes : 0;
      const std::uint64_t gain = (candidate.readers.count() - kCostInUnits) * bytes;
      if (gain > bestGain) {
        best = &candidate;
        bestGain = gain;
      }
    }
    return best;
  }

  std::vector<SharedHeaders>& forest_;
};

}  // namespace

std::vector<SharedHeaders> findSharedHeaders(const Graph& graph,
                                             std::span<const IndexUnit* const> units) {
  std::map<std::pair<std::uint64_t, bool>, std::vector<std::uint32_t>> byFlags;
  for (std::uint32_t index = 0; index < units.size(); ++index) {
    byFlags[{units[index]->flags.key, units[index]->command == kNone}].push_back(index);
  }
  std::vector<SharedHeaders> forest;
  for (const auto& [flags, members] : byFlags) {
    std::vector<ReaderClass> classes;
    std::unordered_map<FileId, std::size_t> indexOf;
    llvm::BitVector all(units.size());
    for (const std::uint32_t unit : members) {
      all.set(unit);
      for (const FileId file : units[unit]->reads) {
        if (file == units[unit]->file || graph.file(file).text == nullptr) continue;
        const auto [known, isNew] = indexOf.try_emplace(file, classes.size());
        if (isNew) {
          classes.push_back({llvm::BitVector(units.size()), {file}, graph.file(file).text->size});
        }
        classes[known->second].readers.set(unit);
      }
    }
    SharingPlanner(forest).plan(classes, all, kNone);
  }
  return forest;
}

}  // namespace layerlint
