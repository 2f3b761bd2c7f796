#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "doxygen/read/drawing.h"
#include "doxygen/read/page_ids.h"

namespace layerlint::doxygen {

/// Gathers what the files of one output say. Of each document it keeps the best form.
class OutputBuilder {
 public:
  /// The document of that page, added if it is new. `origin` is the file being read.
  DocumentId documentOf(const Link& link, const std::string& origin);
  /// A document whose page is not known.
  DocumentId addDocument(const std::string& origin);
  Document& operator[](DocumentId id) { return output_.documents[id]; }

  /// Keeps the first path, and remembers `origin` as the file that is about the document.
  void setPath(DocumentId id, std::string path, const std::string& origin);
  void setIncludes(DocumentId id, Completeness coverage, std::vector<DirectEdge> includes);
  void addDrawing(DocumentId root, const Drawing& drawing, bool reverse, const std::string& origin);

  /// Whether no other form could add to what is known of that page, or of any file that it names.
  bool settles(const std::string& id) const;
  /// Call it when a whole form has been read.
  void takeStock();

  Output finish();

 private:
  void addEdges(const std::vector<DocumentId>& ids, const Drawing& drawing, bool reverse);
  void addReaches(const std::vector<DocumentId>& ids, const Drawing& drawing, bool reverse);

  Output output_;
  std::unordered_map<std::string, DocumentId> byId_;
  bool allListed_ = false;
};

}  // namespace layerlint::doxygen
