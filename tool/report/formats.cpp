#include "report/formats.h"

#include <algorithm>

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

void requireFormat(std::string_view name, const std::vector<std::string>& names) {
  if (std::ranges::find(names, name) != names.end()) return;
  const std::string nearest = nearestSpelling(name, names);
  throw Error(concat("unknown format '", name, "'; ",
                     nearest.empty() ? concat("use one of ", join(names, ", "))
                                     : concat("did you mean '", nearest, "'?")));
}

const Format& formatNamed(std::string_view name) {
  requireFormat(name, formatNames());
  return *std::ranges::find(formats(), name, &Format::name);
}

}  // namespace layerlint
