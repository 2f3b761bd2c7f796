#include <algorithm>
#include <map>

#include "check/check_functions.h"
#include "check/includes/include_checks.h"
#include "check/includes/reached_files.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The file, what it includes in any branch, and what a source's own header includes.
ReachedFiles includedDirectly(const Providers& providers, FileId file) {
  const Graph& graph = providers.graph();
  const std::vector<std::uint32_t>& associated = providers.index().files[file].pragmas.associated;
  std::vector<FileId> includers = {file};
  for (const IncludeId id : graph.file(file).includes) {
    const Include& include = graph.include(id);
    if (providers.components().isOwnHeaderOf(include.to, file) ||
        std::ranges::count(associated, graph.locationOf(include).position.line) != 0) {
      includers.push_back(include.to);
    }
  }
  ReachedFiles direct(graph);
  direct.add(file, [&](IncludeId id) {
    return isTextual(graph.include(id)) &&
           std::ranges::count(includers, graph.include(id).from) != 0;
  });
  return direct;
}

bool isDeclined(const Providers& providers, FileId file, const Header& header) {
  const std::string name = providers.nameOf(header);
  return std::ranges::any_of(providers.index().files[file].pragmas.notIncluded,
                             [&](const std::string& spelling) {
                               return name == spelling || name.ends_with('/' + spelling) ||
                                      name == concat('<', spelling, '>');
                             });
}

std::string_view howItComes(Providers& providers, FileId file, const Header& header,
                            const Need& need) {
  if (header.file != kNone && providers.reaches(file, header.file)) {
    return "it comes only through other headers, and costs nothing more";
  }
  const auto isPrivate = [&](FileId id) { return providers.index().files[id].pragmas.isPrivate; };
  return std::ranges::any_of(need.declaredIn, isPrivate)
             ? "it comes only through a private header"
             : "it works only by what other headers happen to declare";
}

}  // namespace

std::vector<Finding> findMissingIncludes(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<Finding> findings;
  if (graph.symbols == nullptr) return findings;
  IncludeChecks checks(context);
  Providers& providers = checks.providers();
  for (const FileId file : checks.files()) {
    const ReachedFiles direct = includedDirectly(providers, file);
    std::map<std::string, std::vector<const Need*>> byHeader;
    for (const Need& need : providers.needsOf(file)) {
      if (need.isIndirect || !need.header.exists() || direct.containsAny(need.best) ||
          direct.containsAny(need.other) || isDeclined(providers, file, need.header)) {
        continue;
      }
      // <cstdio> and <stdio.h> are one header.
      const std::string_view standard =
          need.header.file != kNone ? providers.libraries().systemNameOf(need.header.file) : "";
      byHeader[standard.empty() ? providers.nameOf(need.header) : std::string(standard)].push_back(
          &need);
    }
    for (const auto& [key, needs] : byHeader) {
      const auto isInStd = [&](const Need* need) {
        return providers.symbolOf(*need).name.starts_with("std::");
      };
      const auto qualified = std::ranges::find_if(needs, isInStd);
      const Header& header = (qualified != needs.end() ? *qualified : needs.front())->header;
      const std::string name = providers.nameOf(header);
      const std::string_view first = providers.symbolOf(*needs.front()).name;
      Finding& finding = findings.emplace_back(Finding{
          .location = {graph.file(file).path, needs.front()->use->position,
                       static_cast<std::uint32_t>(first.size() - (first.rfind(':') + 1))},
          .message = concat("include ", name, " for ", symbolsOf(providers, needs), "; ",
                            howItComes(providers, file, header, *needs.front())),
          .identity = {.subject = graph.file(file).name, .object = name},
          .fix = {
              .title = concat("Include ", name),
              .change = IncludeChange{.added = header.file, .addedSpelling = header.spelling}}});
      // Whichever include brings the header today takes part.
      finding.spansIncludes = true;
    }
  }
  return findings;
}

}  // namespace layerlint
