#include "support/places.h"

#include "support/paths.h"

namespace layerlint::test {

std::string sourcePath(std::string_view name) {
  return joinPath(LAYERLINT_SOURCE_DIR, name);
}

std::string buildPath(std::string_view name) {
  return joinPath(LAYERLINT_BINARY_DIR, name);
}

}  // namespace layerlint::test
