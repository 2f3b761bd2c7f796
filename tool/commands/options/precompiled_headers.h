#pragma once

#include <map>
#include <string>

#include "commands/compile_flags.h"

namespace layerlint {

/// A precompiled header cannot be read, and need not exist yet. The header that it is made from
/// can.
class PrecompiledHeaders {
 public:
  /// Notes a command of the database. Both paths are absolute.
  void add(const std::string& source, const std::string& output);

  /// Makes the flags force the headers in place of what is precompiled from them.
  void replaceIn(CompileFlags& flags) const;

 private:
  const std::string* headerOf(const std::string& output) const;

  std::map<std::string, std::string> headers_;  ///< By output.
};

}  // namespace layerlint
