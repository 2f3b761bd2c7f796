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
    return !document.includes.empty() || !document.reaches.empty() || document.mapped;
  });
}

/// Without a scan, what Doxygen cannot tell stays unchecked. With one, only the comparison suffers.
void reportShortfall(Merger& merger, const std::string& path, std::string message,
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
  std::vector<std::string> gone;
  bool saidShort = false;
  for (DocumentId id = 0; id < matches.size(); ++id) {
    const Document& document = output.documents[id];
    const Match& match = matches[id];
    if (match.file != kNone || document.external) continue;
    const bool isNameless = document.path.empty() && isShortId(document.id);
    if (!match.goneName.empty()) {
      gone.push_back(match.goneName);
      merger.evidence.stale.push_back({.name = match.goneName, .origin = document.origin});
    } else if (!match.candidates.empty() || (isNameless && !std::exchange(saidShort, true))) {
      reportShortfall(merger, document.origin, whyUnknown(merger.graph, document, match), notices);
    }
  }
  if (merger.scanned || gone.empty()) return;
  notices.push_back(concat("Doxygen's output has ", counted(gone.size(), "file"),
                           " that the checkout lacks, such as ", gone.front(),
                           "; chains through such files were not followed"));
}

void reportNoIncludes(Merger& merger, const Output& output, const std::vector<Match>& matches,
                      Notices& notices) {
  bool listsAny = false;
  bool sourceHasAny = false;
  for (DocumentId id = 0; id < matches.size(); ++id) {
    if (!isProjectFile(merger.graph, matches[id].file)) continue;
    const File& file = merger.graph.file(matches[id].file);
    listsAny |= output.documents[id].coverage != Completeness::Partial;
    sourceHasAny |= file.text && !file.text->includes.empty();
  }
  if (listsAny && (merger.scanned || !sourceHasAny)) return;
  reportShortfall(
      merger, output.origin,
      "Doxygen's output shows no includes; set ENABLE_PREPROCESSING, and GENERATE_XML or "
      "EXTRACT_ALL, to YES",
      notices);
}

void openAccounts(Merger& merger, const Output& output, const std::vector<Match>& matches,
                  const PathSet& outdated) {
  for (DocumentId id = 0; id < matches.size(); ++id) {
    if (matches[id].file == kNone) continue;
    File& file = merger.graph.file(matches[id].file);
    file.documented = true;
    if (!file.isProject() || outdated.contains(file.path)) continue;
    FileEvidence& account = merger.accounts[matches[id].file];
    account.statements.push_back({&output, &output.documents[id], &matches});
    account.coverage = std::max(account.coverage, output.documents[id].coverage);
  }
}

/// Opens the account of each file that an output knows. The accounts point into the result.
std::vector<std::vector<Match>> matchOutputs(Merger& merger, const DoxygenGraph& doxygenGraph,
                                             const PathSet& outdated, Notices& notices) {
  Graph& graph = merger.graph;
  std::vector<std::vector<Match>> matches;
  matches.reserve(doxygenGraph.outputs.size());
  std::set<std::string> fruitless;
  std::set<std::string> fruitful;
  for (const Output& output : doxygenGraph.outputs) {
    const std::vector<Match>& found = matches.emplace_back(matchDocuments(output, graph));
    const bool matchesAny = std::ranges::any_of(found, [&](const Match& match) {
      return isProjectFile(graph, match.file) || !match.candidates.empty();
    });
    if (!output.isOwnRun()) (matchesAny ? fruitful : fruitless).insert(output.origin);
    if (!matchesAny) continue;
    openAccounts(merger, output, found, outdated);
    if (output.isOwnRun()) continue;
    reportUnmatched(merger, output, found, notices);
    if (!hasIncludes(output)) reportNoIncludes(merger, output, found, notices);
  }
  for (const std::string& origin : fruitless) {
    if (fruitful.contains(origin)) continue;
    graph.gaps.push_back({{origin},
                          concat("Doxygen's output matches no file under '", graph.root,
                                 "'; give --doxygen the output of this project, or mend --root")});
  }
  return matches;
}

/// For output without any include. If only one is missed, it may just be the project's first.
void blamePreprocessing(DoxygenEvidence& evidence) {
  if (evidence.missed.size() < 2) return;
  for (MissedInclude& missed : evidence.missed) {
    if (missed.cause == MissedInclude::Cause::Age) missed.cause = MissedInclude::Cause::NoIncludes;
  }
}

/// A map's gaps do not say which file lost includes, but a source with no more of them has not.
bool mayHaveLostIncludes(const File& file) {
  return !file.text || file.text->size == 0 || file.text->includes.size() > file.includes.size();
}

void findCuts(Merger& merger) {
  bool restsOnReverseGraphs = false;
  for (FileId file = 0; file < merger.accounts.size(); ++file) {
    const FileEvidence& account = merger.accounts[file];
    const File& source = merger.graph.file(file);
    const bool isDrawn = std::ranges::any_of(account.statements, [](const DoxygenFile& statement) {
      return statement.document->coverage != Completeness::Partial ||
             statement.document->includesCut != Cut::Unseen;
    });
    if (source.isProject() && !isDrawn && mayHaveLostIncludes(source))
      merger.evidence.undrawn.push_back(file);
    if (account.statements.empty()) continue;
    const auto strongest = [&](Cut Document::* side) {
      return std::ranges::max(
                 account.statements, {},
                 [&](const DoxygenFile& statement) { return statement.document->*side; })
          .document;
    };
    const bool known = account.coverage != Completeness::Partial;
    const Document* forward = strongest(&Document::includesCut);
    restsOnReverseGraphs |= !isDrawn && !source.includes.empty();
    if (!known && (forward->includesCut == Cut::Shown ||
                   (forward->includesCut == Cut::Possible && mayHaveLostIncludes(source)))) {
      merger.evidence.cutIncludes.push_back({file, forward->origin});
    }
    const Document* reverse = strongest(&Document::includersCut);
    if (reverse->includersCut == Cut::Shown || reverse->includersCut == Cut::Possible) {
      merger.evidence.cutIncluders.push_back({file, reverse->origin});
    }
  }
  if (!restsOnReverseGraphs) merger.evidence.cutIncluders.clear();
}

/// How far a check without a scan goes.
void describeCoverage(const Merger& merger, const DoxygenGraph& doxygenGraph, Notices& notices) {
  const Graph& graph = merger.graph;
  std::size_t files = 0;
  std::size_t whole = 0;
  std::size_t partial = 0;
  std::unordered_set<std::string_view> names;
  for (FileId file = 0; file < merger.accounts.size(); ++file) {
    if (!graph.file(file).isProject()) continue;
    ++files;
    names.insert(fileName(graph.file(file).name));
    if (merger.accounts[file].coverage != Completeness::Partial) {
      ++whole;
    } else if (!graph.file(file).includes.empty()) {
      ++partial;
    }
  }
  if (whole < files) {
    const bool hidesCuts = std::ranges::any_of(doxygenGraph.outputs, &Output::hidesCuts);
    notices.push_back(concat("Doxygen's output shows all includes of ", counted(whole, "file"),
                             ", some of ", counted(partial, "file"), " and none of ",
                             counted(files - whole - partial, "file"),
                             "; what it does not show was not checked"));
    if (hidesCuts) {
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
  for (FileId file = 0; file < merger.accounts.size(); ++file) {
    if (!merger.accounts[file].statements.empty()) mergeIncludes(merger, file);
  }
  if (!isOwnRun) mergeReaches(merger);
  if (!isOwnRun && std::ranges::none_of(doxygenGraph.outputs, hasIncludes))
    blamePreprocessing(*evidence);
  if (!scanned) {
    findCuts(merger);
    describeCoverage(merger, doxygenGraph, notices);
  }
  graph.doxygen = evidence;
  return notices;
}

}  // namespace layerlint::doxygen
