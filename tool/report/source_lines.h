#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "support/files.h"
#include "support/line_table.h"
#include "support/location.h"

namespace layerlint {

/// The lines that findings point at. Each file is read once.
class SourceLines {
 public:
  explicit SourceLines(const Overlays* overlays = nullptr) : overlays_(overlays) {}

  /// Without its line end; nothing if the file or the line is not there. A byte-order mark is
  /// left out, as it is from columns.
  std::optional<std::string_view> lineAt(const Location& location);

 private:
  struct Source {
    std::string text;
    LineTable lines;
  };

  const Overlays* overlays_;
  std::unordered_map<std::string, Source> sources_;
};

}  // namespace layerlint
