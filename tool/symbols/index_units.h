#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "symbols/flag_chooser.h"

namespace layerlint {

/// Which files to index. The vectors are by FileId.
struct IndexRequest {
  std::vector<bool> indexed;    ///< The files whose uses are wanted.
  std::vector<bool> fragments;  ///< See FileSymbols.
  /// If not empty, only the translation units that read one of these are parsed.
  std::vector<bool> selected;
  /// There is no build, so a source is parsed with borrowed flags, as a header is.
  bool borrowsForSources = false;
};

/// A compile command, or a file that no command reads, parsed alone.
struct IndexUnit {
  FileId file = kNone;
  CommandId command = kNone;
  FlagChooser::Choice flags;
  std::vector<FileId> reads;  ///< Sorted.
  /// The files whose uses it records. A header is recorded once in each configuration, and again
  /// where it takes other includes.
  std::vector<FileId> scope;
  /// Why it is not even tried. Empty if it is.
  std::string refusal;

  /// Whether the unit takes an include of a file that it reads.
  bool takes(const Include& include) const {
    return command != kNone ? include.isReadThroughBy(command)
                            : include.status <= EdgeStatus::Inferred && !include.importsModule();
  }
};

/// In the order of their file's name. The same graph always gives the same units.
std::vector<IndexUnit> indexUnitsFor(const Graph& graph, const IndexRequest& request,
                                     FlagChooser& chooser);

}  // namespace layerlint
