#include "support/installation.h"

#include <llvm/Support/FileSystem.h>

#include "support/executable.h"
#include "support/files.h"
#include "support/paths.h"

namespace layerlint {

std::string_view version() {
  return LAYERLINT_VERSION;
}

const std::string& programPath() {
  static int anchor = 0;
  // The name matters only where /proc is not mounted.
  static const std::string path = llvm::sys::fs::getMainExecutable(startedAs(), &anchor);
  return path;
}

std::string dataPath(std::string_view name) {
  return joinPath(joinPath(parentPath(parentPath(programPath())), "share/layerlint"), name);
}

std::string clangHeadersFolder() {
  std::string installed = dataPath("clang/include");
  return isFolder(installed) ? installed : LAYERLINT_CLANG_HEADERS;
}

}  // namespace layerlint
