#include "report/summary.h"

#include "support/text.h"

namespace layerlint {
namespace {

std::size_t& counterFor(const Include& include, const Graph& graph, Coverage& coverage) {
  if (include.seenByCompiler()) {
    return include.seenByDoxygen ? coverage.seenByBoth : coverage.compilerOnly;
  }
  if (include.status == EdgeStatus::Inactive) return coverage.inactive;
  // Without a scan no flags were borrowed: a header that Doxygen does not know is merely outside.
  const bool scanned = !graph.configurations.empty() || include.seenWithBorrowedFlags;
  if (scanned && include.status == EdgeStatus::Inferred &&
      graph.file(include.to).kind == FileKind::Missing) {
    return coverage.unresolved;
  }
  return include.seenByDoxygen ? coverage.doxygenOnly : coverage.borrowed;
}

bool isUnresolved(const File& imported) {
  return imported.kind == FileKind::Missing &&
         !(imported.isMissingModule() && isStandardModule(imported.modules.front().name));
}

std::string importsOf(const Coverage& coverage) {
  if (coverage.imports == 0) return {};
  const std::size_t unresolved = coverage.unresolvedImports;
  return concat(
      ", ", counted(coverage.imports, "import"),
      unresolved == 0 ? "" : concat(" (", counted(unresolved, "unresolved", "unresolved"), ')'));
}

void addIfAny(std::vector<std::string>& parts, std::size_t count, std::string_view what) {
  if (count != 0) parts.push_back(counted(count, what, what));
}

}  // namespace

FindingCounts countFindings(const std::vector<Finding>& findings) {
  FindingCounts counts;
  for (const Finding& finding : findings) {
    if (finding.suppression == SuppressionKind::Baseline) {
      ++counts.baselined;
    } else if (finding.suppression != SuppressionKind::None) {
      ++counts.excused;
    } else if (finding.severity == Severity::Error) {
      ++counts.errors;
      if (finding.isGap) ++counts.gaps;
    } else {
      ++counts.warnings;
    }
  }
  return counts;
}

Coverage coverageOf(const Graph& graph) {
  Coverage coverage{.commands = graph.commands.size(), .unfollowedFlags = graph.unfollowedFlags};
  for (const File& file : graph.files()) {
    if (!file.isProject() || file.isSkipped) continue;
    if (file.text != nullptr) ++coverage.files;
    for (const IncludeId id : file.includes) {
      const Include& include = graph.include(id);
      if (include.isImport()) {
        ++coverage.imports;
        if (isUnresolved(graph.file(include.to))) ++coverage.unresolvedImports;
      } else if (include.status != EdgeStatus::Refuted) {
        ++counterFor(include, graph, coverage);
      }
    }
  }
  return coverage;
}

std::string closingLine(const FindingCounts& counts, const Coverage& coverage) {
  std::vector<std::string> found = {counted(counts.errors, "error"),
                                    counted(counts.warnings, "warning")};
  addIfAny(found, counts.baselined, "in the baseline");
  addIfAny(found, counts.excused, "excused");

  std::vector<std::string> categories;
  addIfAny(categories, coverage.seenByBoth, "seen by the compiler and Doxygen");
  addIfAny(categories, coverage.compilerOnly, "by the compiler alone");
  addIfAny(categories, coverage.doxygenOnly, "by Doxygen alone");
  addIfAny(categories, coverage.borrowed, "with borrowed flags");
  addIfAny(categories, coverage.inactive, "inactive");
  addIfAny(categories, coverage.unresolved, "unresolved with borrowed flags");

  return concat(
      counts.gaps != 0 ? "the check is incomplete: " : "", join(found, ", "), "; checked ",
      counted(coverage.files, "file"), ", ", counted(coverage.commands, "command"), ", ",
      counted(coverage.includes(), "include"),
      categories.empty() ? "" : concat(" (", join(categories, ", "), ')'), importsOf(coverage),
      coverage.doxygenDisagreements == 0
          ? ""
          : concat("; layerlint's own Doxygen run disagrees on ",
                   counted(coverage.doxygenDisagreements, "include")));
}

}  // namespace layerlint
