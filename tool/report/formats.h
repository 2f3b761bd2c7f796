#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.h"

namespace layerlint {

struct Format {
  std::string_view name;
  std::string (*render)(const Report&);
};

/// The first is the default.
std::span<const Format> formats();

std::vector<std::string> formatNames();

/// Throws Error, with the nearest spelling.
const Format& formatNamed(std::string_view name);

#define OUTPUT_FORMAT(NAME, FUNCTION) std::string FUNCTION(const Report& report);
#include "report/formats.def"

}  // namespace layerlint
