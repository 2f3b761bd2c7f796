#pragma once

#include <map>
#include <string>

#include "commands/compile_flags.h"

namespace layerlint {

/// Maps precompiled headers back to their source headers. The scan cannot read a precompiled
/// header, which may not even exist yet.
class PrecompiledHeaders {
 public:
  /// Records a command's source and output. Both paths are absolute.
  void add(const std::string& source, const std::string& output);

  /// Replaces each use of a precompiled header with a forced include of its source header.
  void replaceIn(CompileFlags& flags) const;

 private:
  const std::string* headerOf(const std::string& output) const;

  std::map<std::string, std::string> headers_;  ///< By output.
};

}  // namespace layerlint
