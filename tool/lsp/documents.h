#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/line_map.h"
#include "lsp/protocol.h"
#include "support/files.h"

namespace layerlint::lsp {

/// A file that is open in the editor.
struct Document {
  std::string uri;  ///< As the client spells it.
  std::int64_t version = 0;
  std::string text;
  std::string path;            ///< Real. Empty if the URI names no file.
  std::uint64_t editedAt = 0;  ///< A counter, higher for a later edit.

  LineMap lines() const { return LineMap(text); }
};

class Documents {
 public:
  using ByUri = std::map<std::string, Document, std::less<>>;

  void open(const std::string& uri) { byUri_[uri] = {.uri = uri}; }
  void close(const std::string& uri) { byUri_.erase(uri); }
  /// Does nothing to a document that is not open.
  void change(const std::string& uri, std::int64_t version, const std::vector<TextChange>& changes);

  /// Finds each document's file anew, and returns the buffers that differ from theirs.
  Overlays compareWithDisk();

  const ByUri& all() const { return byUri_; }
  /// Null if the document is not open.
  const Document* find(std::string_view uri) const;
  /// Of several documents for one file, the one that was edited last.
  const Document* findPath(std::string_view path) const;
  /// Whether the analysis uses this text. Of two differing buffers of one file only one is
  /// analysed, and its positions would be wrong in the other.
  bool isAnalysed(const Document& document) const;

 private:
  ByUri byUri_;
  std::uint64_t edits_ = 0;
};

/// Converts locations to the protocol's URIs and ranges, for open and other files. Reads each file
/// once.
class Places {
 public:
  explicit Places(const Documents& documents) : documents_(documents) {}

  Range rangeOf(const Location& location);
  /// The URI of the open document, or else one spelt like `neighbour`; see uriNear.
  std::string uriOf(const std::string& path, std::string_view neighbour) const;

 private:
  const Documents& documents_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, LineMap> lines_;
};

}  // namespace layerlint::lsp
