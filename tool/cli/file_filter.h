#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint::cli {

/// The FILES of a command line, which may be folders too.
class FileFilter {
 public:
  /// Throws Error for an argument that does not exist.
  explicit FileFilter(const std::vector<std::string>& arguments);

  /// By FileId, whether the arguments select the file. Empty if there are no arguments.
  std::vector<bool> selectedIn(const Graph& graph) const;

  /// Keeps the gaps, and the findings that involve a selected file. If a selected file is among
  /// `settings` or is a CMake file, it can affect any finding, so all are kept. Throws Error for a
  /// file that is unrelated to the project.
  void apply(CheckResult& checkResult, const Graph& graph,
             const std::vector<std::string>& settings) const;

 private:
  bool selects(std::string_view path) const;
  /// Also true if a copy of the file is selected.
  bool selects(const File& file) const;

  std::set<std::string, std::less<>> paths_;  ///< Real.
};

}  // namespace layerlint::cli
