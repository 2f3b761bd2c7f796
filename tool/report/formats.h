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

/// These two throw Error for an unknown name, with the nearest spelling.
void requireFormat(std::string_view name, const std::vector<std::string>& names);
const Format& formatNamed(std::string_view name);

class JsonWriter;

/// The keys that a finding has in the format `json`, but for its fingerprint.
void writeFindingAsJson(JsonWriter& json, const Report& report, const Finding& finding);

#define OUTPUT_FORMAT(NAME, FUNCTION) std::string FUNCTION(const Report& report);
#include "report/formats.def"

}  // namespace layerlint
