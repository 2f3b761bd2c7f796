#pragma once

#include <memory>
#include <optional>
#include <string>

#include "commands/compilers/toolchain.h"

namespace layerlint {

/// The macros and folders that Clang itself would have for that setting. Throws Error.
Toolchain clangDefaults(const CompilerSetting& setting);

/// Answers feature tests as Clang does. For one thread at a time.
class ClangFeatures {
 public:
  explicit ClangFeatures(const CompilerSetting& setting);
  ~ClangFeatures();

  /// The test's value, or nullopt if the test is malformed.
  std::optional<std::string> answer(const std::string& question);

 private:
  friend Toolchain clangDefaults(const CompilerSetting& setting);
  struct Session;

  std::unique_ptr<Session> session_;
};

}  // namespace layerlint
