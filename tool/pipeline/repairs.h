#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint {

/// What --fix does to a project. Fixes are tried in memory and judged again until none is left, so
/// that a second run finds nothing to do, and each file is written once.
class Repairs {
 public:
  /// Gives the findings that the user asked about.
  using Judge = std::function<Verdict(const Observation&)>;

  /// `verdict` is the judge's on `observation`. Throws Error.
  Repairs(Pipeline& pipeline, Monitor& monitor, const Judge& judge, const Observation& observation,
          const Verdict& verdict);

  /// With paths from the root.
  std::string patch() const;

  /// Leaves out the files that have changed since they were scanned. Throws Error.
  void write();

  bool empty() const { return files_.empty(); }
  /// "3 findings in 2 files".
  std::string amount() const;
  /// Why files were left as they are.
  std::vector<std::string> notices() const;

 private:
  struct Repair {
    std::string original;
    std::string contents;
    std::size_t fixes = 0;
  };

  /// Returns the paths of the files that it has changed.
  std::vector<std::string> applyRound(const Observation& seen, const Verdict& verdict);
  bool repair(const Observation& seen, const File& file, const std::vector<const Fix*>& fixes);
  void refuse(const std::string& path, std::string reason);
  Overlays overlays() const;

  std::string root_;
  std::map<std::string, Repair> files_;         ///< By real path.
  std::map<std::string, std::string> refused_;  ///< The same, with the reason.
};

}  // namespace layerlint
