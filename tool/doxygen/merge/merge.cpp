// Merges Doxygen's include graph into the scan's, and records where the two differ.
//
// Doxygen's output has its own paths, no line numbers, and anything from a full list of a file's
// includes to a mere set of the files that it reaches. The merge has four stages:
//
//  1. Match each document, which is Doxygen's record of one file, to a file of the checkout
//     (matching.cpp, ambiguity.cpp).
//  2. For each file, assign Doxygen's direct edges to include lines by name, and compare each with
//     the scan's target for that line (direct_edges.cpp, lines.cpp). For a line that Doxygen lacks,
//     find the cause (causes.cpp).
//  3. Where stage 2 had no full list, compare the HTML image maps that name only the files reached
//     (transitive_edges.cpp). layerlint's own Doxygen run always has full lists.
//  4. Without a scan, record where Doxygen's limits on graph size left includes out, so that no
//     rule passes unchecked.
//
// The compiler's target always wins. Doxygen's decides only for a line that no translation unit
// takes, and then only if it is better than the scan's guess. Without a scan, stages 2 and 3 add
// Doxygen's edges as they are.
//
// Example. Doxygen ran in /ci/job, and lists three includes for /ci/job/src/a.cpp. Stage 1 finds
// that most of its paths match without "/ci/job/", so that document is src/a.cpp. Stage 2 gives:
//
//   line in src/a.cpp    the compiler reads   Doxygen has      result
//   #include "a.h"       src/a.h              src/a.h          the edge gets seenByDoxygen
//   #include "util.h"    lib/util.h           test/util.h      misresolved; a Refuted edge
//   #ifdef USE_GPU
//   #include "gpu.h"     src/gpu.h            nothing          missed: add USE_GPU to PREDEFINED
//   #endif
//   (none)                                    src/old.h        stale; a Refuted edge
//
// The three differences go into DoxygenEvidence, from which the checks in check/cross report them.

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "doxygen/doxygen.h"
#include "doxygen/merge/merger.h"
#include "doxygen/read/page_ids.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Notices = std::vector<std::string>;

bool isProjectFile(const Graph& graph, FileId file) {
  return file != kNone && graph.file(file).isProject();
}

bool hasIncludes(const Output& output) {
  return std::ranges::any_of(output.documents, [](const Document& document) {
    return !document.includes.empty() || !document.transitiveEdges.empty() || document.hasOwnMap;
  });
}

/// Without a scan, what the output lacks is unchecked, and so a gap. With a scan it only limits the
/// comparison, and gets a notice.
void reportIncomplete(Merger& merger, const std::string& path, std::string message,
                      Notices& notices) {
  if (merger.scanned) {
    notices.push_back(concat(pathFrom(merger.graph.root, path), ": ", message));
  } else {
    merger.graph.gaps.push_back({{path, {1, 1}}, std::move(message)});
  }
}

std::string whyUnknown(const Graph& graph, const Document& document, const Match& match) {
  if (match.candidates.empty()) {
    return concat("Doxygen's page '", document.id,
                  "' has a short name that does not say which file it is, so includes of it were "
                  "left out; give --doxygen the HTML pages or the XML too");
  }
  constexpr std::size_t kMostShown = 4;
  std::vector<std::string> names;
  for (const FileId file : match.candidates) {
    if (names.size() <= kMostShown)
      names.push_back(names.size() < kMostShown ? graph.file(file).name : "others");
  }
  return concat("Doxygen's '", shownName(document), "' is ambiguous: it fits ",
                join(names, " and "),
                ", so it was left out; give --doxygen the XML, which has whole paths");
}

void reportUnmatched(Merger& merger, const Output& output, const std::vector<Match>& matches,
                     Notices& notices) {
  std::vector<std::string> deleted;
  bool hasReportedShortName = false;
  for (DocumentId id = 0; id < matches.size(); ++id) {
    const Document& document = output.documents[id];
    const Match& match = matches[id];
    if (match.file != kNone || document.external) continue;
    const bool isNameless = document.path.empty() && isShortId(document.id);
    if (!match.deletedName.empty()) {
      deleted.push_back(match.deletedName);
      merger.evidence.stale.push_back({.name = match.deletedName, .origin = document.origin});
    } else if (!match.candidates.empty() ||
               (isNameless && !std::exchange(hasReportedShortName, true))) {
      reportIncomplete(merger, document.origin, whyUnknown(merger.graph, document, match), notices);
    }
  }
  if (merger.scanned || deleted.empty()) return;
  notices.push_back(concat("Doxygen's output has ", counted(deleted.size(), "file"),
                           " that the checkout lacks, such as ", deleted.front(),
                           "; chains through such files were not followed"));
}

void reportNoIncludes(Merger& merger, const Output& output, const std::vector<Match>& matches,
                      Notices& notices) {
  bool listsAny = false;
  bool sourceHasAny = false;
  for (DocumentId id = 0; id < matches.size(); ++id) {
    if (!isProjectFile(merger.graph, matches[id].file)) continue;
    const File& file = merger.graph.file(matches[id].file);
    listsAny |= output.documents[id].completeness != Completeness::Partial;
    sourceHasAny |= file.text && !file.text->includes.empty();
  }
  if (listsAny && (merger.scanned || !sourceHasAny)) return;
  reportIncomplete(
      merger, output.origin,
      "Doxygen's output shows no includes; set ENABLE_PREPROCESSING, and GENERATE_XML or "
      "EXTRACT_ALL, to YES",
      notices);
}

void addFileEvidence(Merger& merger, const Output& output, const std::vector<Match>& matches,
                     const PathSet& outdated) {
  for (DocumentId id = 0; id < matches.size(); ++id) {
    if (matches[id].file == kNone) continue;
    File& file = merger.graph.file(matches[id].file);
    file.documented = true;
    if (!file.isProject() || outdated.contains(file.path)) continue;
    FileEvidence& fileEvidence = merger.fileEvidence[matches[id].file];
    fileEvidence.doxygenFiles.push_back({&output, &output.documents[id], &matches});
    fileEvidence.completeness =
        std::max(fileEvidence.completeness, output.documents[id].completeness);
  }
}

/// Matches the documents of every output, and fills in Merger::fileEvidence, which points into the
/// result.
std::vector<std::vector<Match>> matchOutputs(Merger& merger, const DoxygenGraph& doxygenGraph,
                                             const PathSet& outdated, Notices& notices) {
  Graph& graph = merger.graph;
  std::vector<std::vector<Match>> matches;
  matches.reserve(doxygenGraph.outputs.size());
  std::set<std::string> unmatchedOrigins;
  std::set<std::string> matchedOrigins;
  for (const Output& output : doxygenGraph.outputs) {
    const std::vector<Match>& found = matches.emplace_back(matchDocuments(output, graph));
    const bool matchesAny = std::ranges::any_of(found, [&](const Match& match) {
      return isProjectFile(graph, match.file) || !match.candidates.empty();
    });
    if (!output.isOwnRun()) (matchesAny ? matchedOrigins : unmatchedOrigins).insert(output.origin);
    if (!matchesAny) continue;
    addFileEvidence(merger, output, found, outdated);
    if (output.isOwnRun()) continue;
    reportUnmatched(merger, output, found, notices);
    if (!hasIncludes(output)) reportNoIncludes(merger, output, found, notices);
  }
  for (const std::string& origin : unmatchedOrigins) {
    if (matchedOrigins.contains(origin)) continue;
    graph.gaps.push_back({{origin},
                          concat("Doxygen's output matches no file under '", graph.root,
                                 "'; give --doxygen the output of this project, or mend --root")});
  }
  return matches;
}

/// For output without any include, attributes the missed includes to ENABLE_PREPROCESSING. A single
/// one may just be the project's first include, added since Doxygen ran.
void attributeToPreprocessing(DoxygenEvidence& evidence) {
  if (evidence.missed.size() < 2) return;
  for (MissedInclude& missed : evidence.missed) {
    if (missed.cause == MissedInclude::Cause::Age) missed.cause = MissedInclude::Cause::NoIncludes;
  }
}

/// A truncated map does not show which file lost includes. A file that has an edge for each of its
/// include lines lost none.
bool mayHaveLostIncludes(const File& file) {
  return !file.text || file.text->size == 0 || file.text->includes.size() > file.includes.size();
}

void findTruncation(Merger& merger) {
  bool dependsOnReverseGraphs = false;
  for (FileId file = 0; file < merger.fileEvidence.size(); ++file) {
    const FileEvidence& fileEvidence = merger.fileEvidence[file];
    const File& source = merger.graph.file(file);
    const bool isDrawn =
        std::ranges::any_of(fileEvidence.doxygenFiles, [](const DoxygenFile& doxygenFile) {
          return doxygenFile.document->completeness != Completeness::Partial ||
                 doxygenFile.document->includesTruncation != Truncation::Unknown;
        });
    if (source.isProject() && !isDrawn && mayHaveLostIncludes(source))
      merger.evidence.undrawn.push_back(file);
    if (fileEvidence.doxygenFiles.empty()) continue;
    const auto strongest = [&](Truncation Document::* side) {
      return std::ranges::max(
                 fileEvidence.doxygenFiles, {},
                 [&](const DoxygenFile& doxygenFile) { return doxygenFile.document->*side; })
          .document;
    };
    const bool known = fileEvidence.completeness != Completeness::Partial;
    const Document* forward = strongest(&Document::includesTruncation);
    dependsOnReverseGraphs |= !isDrawn && !source.includes.empty();
    if (!known &&
        (forward->includesTruncation == Truncation::Shown ||
         (forward->includesTruncation == Truncation::Possible && mayHaveLostIncludes(source)))) {
      merger.evidence.cutIncludes.push_back({file, forward->origin});
    }
    const Document* reverse = strongest(&Document::includersTruncation);
    if (reverse->includersTruncation == Truncation::Shown ||
        reverse->includersTruncation == Truncation::Possible) {
      merger.evidence.cutIncluders.push_back({file, reverse->origin});
    }
  }
  if (!dependsOnReverseGraphs) merger.evidence.cutIncluders.clear();
}

/// Without a scan: adds notices that say how much of the project the output covers.
void describeCoverage(const Merger& merger, const DoxygenGraph& doxygenGraph, Notices& notices) {
  const Graph& graph = merger.graph;
  std::size_t files = 0;
  std::size_t whole = 0;
  std::size_t partial = 0;
  std::unordered_set<std::string_view> names;
  for (FileId file = 0; file < merger.fileEvidence.size(); ++file) {
    if (!graph.file(file).isProject()) continue;
    ++files;
    names.insert(fileName(graph.file(file).name));
    if (merger.fileEvidence[file].completeness != Completeness::Partial) {
      ++whole;
    } else if (!graph.file(file).includes.empty()) {
      ++partial;
    }
  }
  if (whole < files) {
    const bool mayHideTruncation =
        std::ranges::any_of(doxygenGraph.outputs, &Output::mayHideTruncation);
    notices.push_back(concat("Doxygen's output shows all includes of ", counted(whole, "file"),
                             ", some of ", counted(partial, "file"), " and none of ",
                             counted(files - whole - partial, "file"),
                             "; what it does not show was not checked"));
    if (mayHideTruncation) {
      notices.emplace_back(
          "Doxygen's maps may have been cut without showing it, by DOT_GRAPH_MAX_NODES or "
          "MAX_DOT_GRAPH_DEPTH; its XML is never cut");
    }
  }
  std::vector<std::string_view> unresolved;
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    if (graph.file(include.to).kind == FileKind::Missing && line != nullptr &&
        line->form == IncludeLine::Form::Quoted && names.contains(fileName(line->spelling))) {
      unresolved.push_back(line->spelling);
    }
  }
  if (unresolved.empty()) return;
  notices.push_back(concat("Doxygen did not resolve ", counted(unresolved.size(), "include"),
                           " with a project file's name, such as \"", unresolved.front(),
                           "\"; add the include folders to INCLUDE_PATH to have them checked"));
}

}  // namespace

std::vector<std::string> merge(const DoxygenGraph& doxygenGraph, const ProjectSnapshot& snapshot,
                               bool scanned, const PathSet& outdated, Graph& graph) {
  const auto evidence = std::make_shared<DoxygenEvidence>();
  const bool isOwnRun = std::ranges::all_of(doxygenGraph.outputs, &Output::isOwnRun);
  evidence->isOwnRun = isOwnRun;
  Merger merger{graph, *evidence, std::vector<FileEvidence>(graph.files().size()),
                isOwnRun ? BuildMacros({&snapshot.otherMacros})
                         : BuildMacros({&snapshot.predefinedMacros, &snapshot.otherMacros,
                                        &snapshot.sharedMacros}),
                scanned};
  Notices notices;
  const auto matches = matchOutputs(merger, doxygenGraph, outdated, notices);
  for (FileId file = 0; file < merger.fileEvidence.size(); ++file) {
    if (!merger.fileEvidence[file].doxygenFiles.empty()) mergeDirectEdges(merger, file);
  }
  if (!isOwnRun) mergeTransitiveEdges(merger);
  if (!isOwnRun && std::ranges::none_of(doxygenGraph.outputs, hasIncludes))
    attributeToPreprocessing(*evidence);
  if (!scanned) {
    findTruncation(merger);
    describeCoverage(merger, doxygenGraph, notices);
  }
  graph.doxygen = evidence;
  return notices;
}

}  // namespace layerlint::doxygen
