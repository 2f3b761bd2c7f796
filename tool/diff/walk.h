#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/cost.h"
#include "graph/graph.h"

namespace layerlint::diff {

/// A breadth-first search of a graph, which can be run many times. Each run takes time only for
/// what it reaches.
class Walk {
 public:
  explicit Walk(const Graph& graph) : graph_(graph), visits_(graph.files().size()) {}

  template <typename Follows>
  void from(std::span<const FileId> roots, const Follows& follows) {
    ++run_;
    files_.clear();
    for (const FileId root : roots) reach(root, kNone);
    for (std::size_t next = 0; next < files_.size(); ++next) {
      for (const IncludeId id : graph_.file(files_[next]).includes) {
        const Include& include = graph_.include(id);
        if (!has(include.to) && follows(include)) reach(include.to, id);
      }
    }
  }

  /// Walks what a translation unit of commandsBySource() reads. Without a source that is nothing.
  void through(FileId source, CommandId command) {
    std::vector<FileId> roots;
    if (command != kNone) roots = graph_.commands[command].forcedIncludes;
    if (source != kNone) roots.push_back(source);
    from(roots, [&](const Include& include) { return leadsOn(include, command); });
  }

  /// Each after the file through which it was reached.
  const std::vector<FileId>& files() const { return files_; }
  bool has(FileId file) const { return file != kNone && visits_[file].run == run_; }

  /// The includes from a root to a file that was reached.
  std::vector<IncludeId> chainTo(FileId file) const {
    std::vector<IncludeId> chain;
    for (; visits_[file].by != kNone; file = graph_.include(visits_[file].by).from) {
      chain.push_back(visits_[file].by);
    }
    std::ranges::reverse(chain);
    return chain;
  }

  /// Calls `visit(file, include)` for each file that was reached and `isNew`. The include is the
  /// last one on the way there that lies in a file which is not new; kNone if there is none.
  template <typename IsNew, typename Visit>
  void forEachNewFile(const IsNew& isNew, const Visit& visit) {
    for (const FileId file : files_) {
      if (!isNew(file)) continue;
      const IncludeId by = visits_[file].by;
      const FileId from = by == kNone ? kNone : graph_.include(by).from;
      visits_[file].entry = from != kNone && isNew(from) ? visits_[from].entry : by;
      visit(file, visits_[file].entry);
    }
  }

 private:
  struct State {
    std::uint32_t run = 0;
    IncludeId by = kNone;
    IncludeId entry = kNone;
  };

  void reach(FileId file, IncludeId by) {
    if (has(file)) return;
    visits_[file] = {run_, by};
    files_.push_back(file);
  }

  const Graph& graph_;
  std::vector<State> visits_;  ///< By FileId.
  std::vector<FileId> files_;
  std::uint32_t run_ = 0;
};

}  // namespace layerlint::diff
