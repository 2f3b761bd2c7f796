#pragma once

#include <functional>
#include <string>

#include "git/versions.h"
#include "support/files.h"

namespace layerlint {

/// A git revision as overlays on the work tree. A file is empty until read() has taken it, since a
/// branch may change gigabytes of data that no compiler opens.
class RevisionFiles {
 public:
  /// The work tree itself.
  RevisionFiles() = default;
  /// Throws Error.
  explicit RevisionFiles(git::Versions versions);

  const git::Versions& versions() const { return versions_; }
  const Overlays& overlays() const { return overlays_; }
  Overlays& overlays() { return overlays_; }

  /// Reads the files that are wanted and still unread. Returns whether there were any. Throws
  /// Error.
  bool read(const std::function<bool(const std::string& path)>& isWanted);

 private:
  git::Versions versions_;
  Overlays overlays_;
  PathSet unread_;
};

}  // namespace layerlint
