// The first line is a glob or an Error. If the rest matches, it starts with the glob's prefix.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "config/glob.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint;
  constexpr std::size_t kLongestName = 255;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::size_t lineEnd = text.find('\n');
  const std::string_view path = text.substr(lineEnd + 1, kLongestName);
  try {
    const Glob glob(text.substr(0, lineEnd));
    if (glob.matches(path) && !path.starts_with(glob.prefix())) std::abort();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
