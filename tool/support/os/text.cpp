#include "support/text.h"

#include <fnmatch.h>

#include <cstring>

namespace layerlint {

std::size_t findBytes(std::string_view text, std::string_view part, std::size_t from) {
  if (from >= text.size()) return npos;
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? npos : static_cast<const char*>(found) - text.data();
}

bool matchesShellPattern(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace layerlint
