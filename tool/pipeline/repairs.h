#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint {

/// Implements --fix. Fixes are proved and applied in memory, and the result is checked again until
/// no fix is left, so that a second run finds nothing to do and each file is written once.
class Repairs {
 public:
  /// Gives the findings that the user asked about.
  using CheckCallback = std::function<CheckResult(const ProjectGraph&)>;

  /// `projectGraph` must come from the pipeline's last loadGraph(), and `checkResult` must be what
  /// `check` returns for it. Throws Error.
  Repairs(Pipeline& pipeline, Monitor& monitor, const CheckCallback& check,
          const ProjectGraph& projectGraph, const CheckResult& checkResult);

  /// A unified diff of all fixes, with paths relative to the root.
  std::string patch() const;

  /// Writes the files, and calls `onWritten` right after each, so that the user learns of it even
  /// if the run is interrupted. Skips files that have changed since the scan. Returns false if a
  /// file could not be written; the others are still written.
  [[nodiscard]] bool write(const std::function<void(std::string_view name)>& onWritten);

  bool empty() const { return files_.empty(); }
  /// "3 findings in 2 files".
  std::string amount() const;
  /// Why fixes were left out.
  std::vector<std::string> notices() const;

 private:
  struct Repair {
    std::string original;
    std::string contents;
    std::size_t fixes = 0;
  };

  /// A finding's path, check and header, which stay when lines move.
  using Key = std::tuple<std::string, std::string, std::string>;

  /// Returns whether it has changed a file.
  bool applyRound(const Pipeline& pipeline, Monitor& monitor, const ProjectGraph& projectGraph,
                  const CheckResult& checkResult);
  /// The findings whose fix has not been refused, of the first Intent::Kind that has any.
  std::vector<const Finding*> nextToTry(const CheckResult& checkResult);
  void refuse(const Finding& finding, std::string_view reason);
  Overlays overlays() const;

  std::string root_;
  std::map<std::string, Repair> files_;            ///< By real path.
  std::map<std::string, std::size_t> withoutFix_;  ///< Findings, by check.
  std::set<Key> refused_;
  std::set<std::pair<std::string, std::string>> reasons_;  ///< By real path.
};

}  // namespace layerlint
