#include "check/check_functions.h"
#include "check/cross/discrepancy.h"
#include "graph/doxygen_evidence.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Cause = MissedInclude::Cause;

std::string addFolder(const MissedInclude& missed) {
  return concat("add ",
                missed.remedy.empty() ? "its include folder" : concat('\'', missed.remedy, '\''),
                " to INCLUDE_PATH");
}

std::string whyMissed(const Graph& graph, const MissedInclude& missed) {
  const Include& include = graph.include(missed.include);
  const std::string& remedy = missed.remedy;
  switch (missed.cause) {
    case Cause::Macro:
      return concat("it is a macro include, and Doxygen did not expand ",
                    graph.lineOf(include)->spelling, "; set MACRO_EXPANSION = YES",
                    remedy.empty() ? ", and let INCLUDE_PATH or PREDEFINED give it the macro"
                                   : concat(" and add ", remedy, " to PREDEFINED"));
    case Cause::IncludeNext:
      return "Doxygen drops every #include_next; no setting changes that, so use #include or allow "
             "this warning";
    case Cause::Section:
      return concat("it lies in the \\cond section from line ", missed.line, "; ",
                    remedy.empty() ? "move it out of the section"
                                   : concat("add ", remedy, " to ENABLED_SECTIONS"));
    case Cause::Branch:
      return concat("Doxygen did not take the branch (", graph.conditionOf(include), "); ",
                    remedy.empty()
                        ? "make PREDEFINED agree with the build, as `layerlint doxyfile` does"
                        : concat("add ", remedy, " to PREDEFINED"));
    case Cause::Folder:
      return concat("Doxygen did not find the file; ", addFolder(missed));
    case Cause::FolderOrAge:
      return concat(
          "Doxygen did not find the file, or the documentation is older than the source; ",
          addFolder(missed), ", and run Doxygen again");
    case Cause::NoIncludes:
      return "its output has no includes at all; set ENABLE_PREPROCESSING = YES and run Doxygen "
             "again";
    case Cause::Age:
      break;
  }
  return "the documentation is older than the source; run Doxygen again";
}

/// A key that is equal for the includes that one change to the Doxyfile or the source would fix.
/// Empty for outdated output.
std::string causeOf(const Graph& graph, const MissedInclude& missed) {
  if (missed.cause == Cause::Age) return {};
  const Include& include = graph.include(missed.include);
  std::string cause = concat(static_cast<int>(missed.cause), ' ', missed.remedy);
  if (missed.remedy.empty() && missed.cause == Cause::Section)
    return concat(cause, include.from, ':', missed.line);
  if (missed.remedy.empty() && missed.cause == Cause::Branch)
    return cause + graph.conditionOf(include);
  return cause;
}

/// Such a cause affects the project's own Doxygen output too, not only layerlint's run.
bool isCausedBySource(Cause cause) {
  return cause == Cause::Macro || cause == Cause::IncludeNext || cause == Cause::Section;
}

}  // namespace

std::vector<Finding> findDoxygenMissed(const CheckContext& context) {
  const Graph& graph = context.graph;
  if (!graph.doxygen) return {};
  const bool onlyCounts = onlyCountsOwnRun(context, "doxygen-missed");
  std::vector<Discrepancy> discrepancies;
  for (const MissedInclude& missed : graph.doxygen->missed) {
    const Include& include = graph.include(missed.include);
    if (!isReportedOn(context, include.from)) continue;
    const std::string& header = graph.file(include.to).name;
    discrepancies.push_back(
        {causeOf(graph, missed), graph.locationOf(include), graph.file(include.from).name, header,
         concat("Doxygen lacks this include of ", header), whyMissed(graph, missed),
         onlyCounts && !isCausedBySource(missed.cause)});
  }
  groupOutdated(discrepancies);
  return withRemedyForOwnRun(oneFindingPerCause(std::move(discrepancies)), "doxygen-missed", graph);
}

}  // namespace layerlint
