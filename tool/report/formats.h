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

std::string renderText(const Report& report);
std::string renderJson(const Report& report);
std::string renderSarif(const Report& report);
std::string renderGithub(const Report& report);
std::string renderGitlab(const Report& report);
std::string renderJunit(const Report& report);
std::string renderMsvc(const Report& report);

}  // namespace layerlint
