#pragma once

#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "graph/graph.h"

namespace layerlint {

/// Whether the include makes its header's text a part of the includer, in some branch.
inline bool isTextual(const Include& include) {
  return isHop(include) && !include.importsModule();
}

/// A set of files that grows by all that a file includes. Clearing it takes time only for its
/// members.
class ReachedFiles {
 public:
  explicit ReachedFiles(const Graph& graph) : graph_(graph), isReached_(graph.files().size()) {}

  /// Adds the file, and all that it leads to by includes for which `follows` is true.
  void add(FileId start, const auto& follows) {
    std::size_t next = files_.size();
    addAlone(start);
    for (; next < files_.size(); ++next) {
      for (const IncludeId id : graph_.file(files_[next]).includes) {
        if (!isReached_[graph_.include(id).to] && follows(id)) addAlone(graph_.include(id).to);
      }
    }
  }

  /// add() then goes no further than this file.
  void addAlone(FileId file) {
    if (!isReached_[file]) files_.push_back(file);
    isReached_[file] = true;
  }

  bool contains(FileId file) const { return isReached_[file]; }
  bool containsAny(const std::vector<FileId>& files) const {
    for (const FileId file : files) {
      if (isReached_[file]) return true;
    }
    return false;
  }
  const std::vector<FileId>& files() const { return files_; }

  void clear() {
    for (const FileId file : files_) isReached_[file] = false;
    files_.clear();
  }

 private:
  const Graph& graph_;
  std::vector<bool> isReached_;
  std::vector<FileId> files_;
};

}  // namespace layerlint
