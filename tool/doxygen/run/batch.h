#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "doxygen/run/program.h"
#include "doxygen/run/sources.h"

namespace layerlint::doxygen {

/// The includes that Doxygen lists for one file.
struct FileResult {
  struct Edge {
    std::string spelling;
    std::uint64_t target = 0;  ///< The hash of its Sources::nameOf; 0 if it is not resolved.

    void fields(auto& visit) { visit(spelling, target); }
  };

  bool known = false;  ///< False for a file that Doxygen does not preprocess.
  std::vector<Edge> includes;

  void fields(auto& visit) { visit(known, includes); }
};

/// The files of one run of Doxygen, each with the text of its copy.
using Batch = std::vector<std::pair<SourceId, std::string>>;

/// Whether Doxygen reads the macros of included files. On a deep graph that takes quadratic time.
enum class Headers : std::uint8_t { Opened, OnlyFound };

/// Copies the batch to a temporary folder, with placeholders for its candidates, and runs Doxygen
/// there. Returns a result for each file of the batch. Throws Error.
std::vector<FileResult> runBatch(const Program& program, const Batch& batch, const Sources& sources,
                                 const std::vector<std::string>& predefined, Headers headers);

}  // namespace layerlint::doxygen
