#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "check/includes/providers.h"

namespace layerlint {

/// What becomes of the includes of one file.
struct FileChange {
  std::set<std::uint32_t> removed;  ///< Indexes into SourceText::includes.
  std::map<std::string, FileId>
      added;  ///< By spelling, with its delimiters. The file may be kNone.
  /// The classes to forward-declare, by name, each with its Symbol::forwardDeclaration.
  std::map<std::string, std::vector<std::string>> declared;
};

/// Whether a line of the file lies under an #if other than the guard. `text` has no byte-order
/// mark.
bool isConditionalLine(std::string_view text, const SourceText& source, std::uint32_t line);

/// Turns changes into edits, which put each new line among those of its kind, in their order.
class IncludeEditor {
 public:
  explicit IncludeEditor(Providers& providers);

  Fix fixFor(FileId file, std::string_view text, const FileChange& change) const;

 private:
  Providers& providers_;
  bool putsSystemHeadersFirst_ = false;  ///< Most of the project's files do.
};

}  // namespace layerlint
