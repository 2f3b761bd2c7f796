#pragma once

#include <string_view>

#include "graph/graph.h"
#include "support/paths.h"

namespace layerlint {

/// Whether a convention for guards applies to the file.
inline bool isProjectHeader(const File& file) {
  return file.isProject() && !file.compiled && file.text != nullptr && isHeaderPath(file.name);
}

/// The macro of the header's include guard; empty if it has none. Beside `#pragma once`, a guard
/// around only some of the code is that code's, and not the header's.
inline std::string_view guardNameOf(const SourceText& text) {
  const GuardInfo& guardInfo = text.guardInfo;
  if (guardInfo.tested.line == 0 || guardInfo.guard == GuardInfo::Guard::Mismatched ||
      (text.pragmaOnce && guardInfo.declares)) {
    return {};
  }
  return text.guardMacro();
}

}  // namespace layerlint
