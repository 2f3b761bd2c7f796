#include "lsp/diagnostics.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "config/builtin_checks.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// A header that everybody includes can lie on thousands of chains.
constexpr std::size_t kMostChainsListed = 20;

using MarkKey = std::pair<Location, std::string_view>;  ///< With a rule.

Level levelOf(const Finding& finding) {
  return finding.severity == Severity::Error ? Level::Error : Level::Warning;
}

/// What the finding's chain passes at that place, by the wording of its note.
std::string_view nounAt(const Location& location, const Finding& finding) {
  const auto hop = std::ranges::find(finding.notes, location, &Note::location);
  const bool imports =
      hop != finding.notes.end() &&
      (hop->message.starts_with("which imports ") || hop->message.starts_with("and this imports "));
  return imports ? "import" : "include";
}

class Marker {
 public:
  Marker(const Document& document, std::string_view root, Places& places)
      : document_(document), root_(root), places_(places) {}

  Mark own(const Finding& finding) {
    Mark mark = markAt(finding.location, finding, finding.message);
    mark.diagnostic.isUnnecessary =
        !finding.isGap && checkHas(finding.rule, &BuiltinCheck::findsUnusedIncludes);
    relateNotes(finding, mark);
    return mark;
  }

  Mark hop(const Location& location, std::span<const Finding* const> findings) {
    const Finding& worst = **std::ranges::max_element(findings, {}, &Finding::severity);
    for (const Note& note : worst.notes) {
      if (note.kind != Note::Kind::Counterpart || note.location != location) continue;
      Mark mark = markAt(location, worst, worst.message);
      relate(worst.location, note.message, mark);
      return mark;
    }
    const std::size_t others = findings.size() - 1;
    Mark mark = markAt(location, worst,
                       concat("a chain from ", pathFrom(root_, worst.location.path), ':',
                              worst.location.position.line,
                              others != 0 ? concat(" (and ", counted(others, "other"), ')') : "",
                              " runs through this ", nounAt(location, worst), ": ", worst.message));
    relate(worst.location, "the chain starts here", mark);
    relateNotes(worst, mark);
    for (const Finding* other : findings.first(std::min(findings.size(), kMostChainsListed))) {
      if (other != &worst) relate(other->location, "another chain starts here", mark);
    }
    return mark;
  }

 private:
  Mark markAt(const Location& location, const Finding& finding, std::string message) {
    return {
        &finding, location,
        Diagnostic{places_.rangeOf(location), levelOf(finding), finding.rule, std::move(message)}};
  }

  void relateNotes(const Finding& finding, Mark& mark) {
    for (const Note& note : finding.notes) {
      relate(note.location.path.empty() ? mark.location : note.location, note.message, mark);
    }
  }

  void relate(const Location& location, const std::string& message, Mark& mark) {
    mark.diagnostic.related.push_back({location.path == document_.path
                                           ? document_.uri
                                           : places_.uriOf(location.path, document_.uri),
                                       places_.rangeOf(location), message});
  }

  const Document& document_;
  std::string_view root_;
  Places& places_;
};

}  // namespace

std::vector<Mark> marksIn(const Document& document, const Analysis& analysis, Places& places) {
  std::vector<Mark> marks;
  if (document.path.empty() || !analysis.projectGraph) return marks;
  Marker marker(document, analysis.projectGraph->graph.root, places);
  std::set<MarkKey> owned;
  std::map<MarkKey, std::vector<const Finding*>> hops;
  for (const Finding& finding : analysis.findings) {
    if (finding.location.path == document.path) {
      marks.push_back(marker.own(finding));
      owned.emplace(finding.location, finding.rule);
    }
    for (const Note& note : finding.notes) {
      if (!note.isPartOfFault() || note.location.path != document.path) continue;
      if (!finding.location.path.empty()) hops[{note.location, finding.rule}].push_back(&finding);
    }
  }
  for (const auto& [key, passing] : hops) {
    if (!owned.contains(key)) marks.push_back(marker.hop(key.first, passing));
  }
  std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.location.position; });
  return marks;
}

}  // namespace layerlint::lsp
