#include "report/formats.h"

#include "support/error.h"
#include "support/text.h"

namespace layerlint {

std::span<const Format> formats() {
  static constexpr Format kFormats[] = {
#define OUTPUT_FORMAT(NAME, FUNCTION) {(NAME), (FUNCTION)},
#include "report/formats.def"
  };
  return kFormats;
}

std::vector<std::string> formatNames() {
  std::vector<std::string> names;
  for (const Format& format : formats()) names.emplace_back(format.name);
  return names;
}

const Format& formatNamed(std::string_view name) {
  for (const Format& format : formats()) {
    if (format.name == name) return format;
  }
  const std::string nearest = nearestSpelling(name, formatNames());
  throw Error(concat("unknown format '", name, "'; ",
                     nearest.empty() ? concat("use one of ", join(formatNames(), ", "))
                                     : concat("did you mean '", nearest, "'?")));
}

}  // namespace layerlint
