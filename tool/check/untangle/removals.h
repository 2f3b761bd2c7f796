#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "check/includes/providers.h"

namespace layerlint {

/// A need of one file.
struct FileNeed {
  FileId file = kNone;
  const Need* need = nullptr;
};

/// Tells what files would lack as includes are removed one after another. Two includes that bring
/// the same header can each go, but not both, so each answer depends on the removals before it.
class Removals {
 public:
  /// Only `candidates` may be asked about and removed.
  Removals(Providers& providers, std::span<const IncludeId> candidates);

  /// The needs that would be unmet if all the candidates went.
  std::vector<FileNeed> atRisk() const;

  /// The needs that are met now, and would not be without this include: those of its own file
  /// first, and then those of the files that include it, directly or not.
  std::vector<FileNeed> lostWithout(IncludeId id);

  void remove(IncludeId id) { mark(id, true); }
  bool isRemoved(IncludeId id) const { return isRemoved_[id]; }

 private:
  /// A line that commands resolve differently has several edges.
  void mark(IncludeId id, bool isRemoved);
  bool isFollowed(IncludeId id) const;
  /// By FileId.
  std::vector<bool> reachOf(FileId file) const;
  std::vector<FileId> withIncluders(std::vector<FileId> files) const;

  const Graph& graph_;
  std::vector<bool> isRemoved_;
  std::unordered_map<FileId, std::vector<const Need*>> atRisk_;
};

}  // namespace layerlint
