#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint::cli {

/// The FILES of a command line, which may be folders too.
class FileFilter {
 public:
  /// Throws Error for one that does not exist.
  explicit FileFilter(const std::vector<std::string>& arguments);

  /// By FileId, whether the file is one of them. Empty if there are none.
  std::vector<bool> selectedIn(const Graph& graph) const;

  /// Keeps the gaps, and the findings that one of the files takes part in. If one of them is among
  /// `settings`, or is a CMake file, any finding may be its doing, and all stay. Throws Error for
  /// a file that has nothing to do with the project.
  void apply(CheckResult& checkResult, const Graph& graph,
             const std::vector<std::string>& settings) const;

 private:
  bool selects(std::string_view path) const;
  /// Also by way of a copy.
  bool selects(const File& file) const;

  std::set<std::string, std::less<>> paths_;  ///< Real.
};

}  // namespace layerlint::cli
