#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "graph/symbol_index.h"

namespace layerlint {

/// The headers that the project does not own: which are public, and which of those stand for each
/// private one. A public header is one of a standard, or one that a file of the project includes.
class LibraryHeaders {
 public:
  /// `isOwn` is by FileId, and must outlive this object.
  LibraryHeaders(const Graph& graph, const std::vector<bool>& isOwn);

  /// The files of a C, C++ or POSIX header. A C header and its C++ name give the same.
  std::vector<FileId> filesOf(std::string_view header) const;

  /// The name of a file that is such a header, or empty.
  std::string_view systemNameOf(FileId file) const { return systemNames_[file]; }

  /// The public headers that bring the file, the nearest first.
  const std::vector<FileId>& publicHeadersOf(FileId file);

  /// How `includer` should spell such a header, with delimiters: <stdio.h> or <cstdio>.
  std::string spellingOf(std::string_view header, FileId includer, bool isInStd);

 private:
  bool isReadAsC(FileId file);

  const Graph& graph_;
  const std::vector<bool>& isOwn_;
  std::vector<std::string_view> systemNames_;
  std::unordered_multimap<std::string_view, FileId> filesByName_;
  std::unordered_map<FileId, std::vector<FileId>> publicHeaders_;
  /// How many more of the project's includes say <cstdio> and the like than <stdio.h>.
  std::unordered_map<std::string_view, int> cxxSpellings_;
  int allCxxSpellings_ = 0;
  std::vector<bool> isReadAsC_;
};

}  // namespace layerlint
