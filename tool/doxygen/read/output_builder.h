#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "doxygen/read/drawing.h"
#include "doxygen/read/page_ids.h"

namespace layerlint::doxygen {

/// Builds one Output from the files of one run of Doxygen. For each document it keeps the most
/// complete list of includes.
class OutputBuilder {
 public:
  /// The document of that page, added if it is new. `origin` is the file being read.
  DocumentId documentOf(const Link& link, const std::string& origin);
  /// A document whose page is not known.
  DocumentId addDocument(const std::string& origin);
  Document& operator[](DocumentId id) { return output_.documents[id]; }

  /// Sets the document's path and origin, unless it has a path already.
  void setPath(DocumentId id, std::string path, const std::string& origin);
  void setIncludes(DocumentId id, Completeness completeness, std::vector<DirectEdge> includes);
  void addDrawing(DocumentId root, const Drawing& drawing, bool reverse, const std::string& origin);

  /// Whether no other format could add to what is known of that page, or of any file that it names.
  bool isComplete(const std::string& id) const;
  /// Updates isComplete(). Call it after the last file of each format.
  void finishFormat();

  Output finish();

 private:
  void addEdges(const std::vector<DocumentId>& ids, const Drawing& drawing, bool reverse);
  void addTransitiveEdges(const std::vector<DocumentId>& ids, const Drawing& drawing, bool reverse);

  Output output_;
  std::unordered_map<std::string, DocumentId> byId_;
  bool allListed_ = false;
};

}  // namespace layerlint::doxygen
