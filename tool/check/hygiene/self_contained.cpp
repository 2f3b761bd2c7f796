#include "check/check_functions.h"
#include "graph/parse_evidence.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findDependentHeaders(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<Finding> findings;
  if (graph.parses == nullptr) return findings;
  for (const HeaderParse& parse : graph.parses->headers) {
    if (parse.outcome != HeaderParse::Outcome::Fails) continue;
    const File& header = graph.file(parse.header);
    Finding& finding = findings.emplace_back(
        Finding{.location = {header.path, parse.entry},
                .message = concat(header.name, " does not compile alone: ", parse.error.message),
                .identity = {.subject = header.name},
                .spansIncludes = true});
    if (!parse.error.location.path.empty() && parse.error.location != finding.location) {
      finding.notes.push_back({.location = parse.error.location, .message = "the error is here"});
    }
    finding.notes.push_back(
        {.location = finding.location,
         .message = parse.flagsSource == kNone
                        ? "no compile command reads this file; parsed with borrowed flags"
                        : concat("parsed with the flags of ", graph.file(parse.flagsSource).name)});
  }
  return findings;
}

}  // namespace layerlint
