#include "lsp/analyser.h"

#include <algorithm>
#include <tuple>

#include "pipeline/settings.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

std::string formatDiagnostic(const layerlint::Diagnostic& diagnostic) {
  const auto& [path, position, length] = diagnostic.location;
  if (path.empty()) return diagnostic.message;
  return concat(path, position.line != 0 ? concat(':', position.line) : "", ": ",
                diagnostic.message);
}

/// The problems that stopped `work`: none if it ran to its end.
std::vector<layerlint::Diagnostic> attempt(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Error& error) {
    return error.problems();
  } catch (const std::exception& failure) {
    return {{{}, concat("internal fault: ", failure.what(), "; please report it")}};
  }
}

bool isSame(const Workspace& one, const Workspace& other) {
  return std::tie(one.root, one.databases, one.buildFolders, one.cacheFolder) ==
         std::tie(other.root, other.databases, other.buildFolders, other.cacheFolder);
}

/// As far as the rules file's settings can change them.
bool isSame(const Options& one, const Options& other) {
  return std::tie(one.headerOnly, one.includeFolders, one.macros, one.doxygen, one.baseline) ==
         std::tie(other.headerOnly, other.includeFolders, other.macros, other.doxygen,
                  other.baseline);
}

/// An error in the rules has its own diagnostic. Quoting it here would show a new message on every
/// keystroke in the rules file.
std::string causeOf(const std::vector<layerlint::Diagnostic>& scanErrors,
                    const std::vector<layerlint::Diagnostic>& problems) {
  if (!scanErrors.empty()) return formatDiagnostic(scanErrors.front());
  const auto& [location, message] = problems.at(0);
  return location.path.empty() ? message : concat("mend the mistakes in '", location.path, '\'');
}

void noteWhatIsUnchecked(const std::vector<layerlint::Diagnostic>& doxygenErrors,
                         const std::vector<layerlint::Diagnostic>& parseErrors,
                         Analysis& analysis) {
  if (!doxygenErrors.empty()) {
    analysis.warnings.push_back("checking without Doxygen: " +
                                formatDiagnostic(doxygenErrors.front()));
  }
  if (!parseErrors.empty() && analysis.isOfSavedFiles) {
    analysis.warnings.push_back("headers are not parsed: " + formatDiagnostic(parseErrors.front()));
  }
  // A half-typed #if is a gap too, so gaps are announced only while all files are saved.
  const auto gap = std::ranges::find_if(analysis.findings, &Finding::isGap);
  if (gap != analysis.findings.end() && analysis.isOfSavedFiles) {
    analysis.warnings.push_back("not everything is checked: " +
                                formatDiagnostic({gap->location, gap->message}));
  }
}

void noteConfigErrors(std::vector<layerlint::Diagnostic> problems, Analysis& analysis) {
  for (layerlint::Diagnostic& problem : problems) {
    if (!problem.location.path.empty()) {
      analysis.configErrors.push_back(std::move(problem));
    } else if (analysis.rules) {
      analysis.warnings.push_back("the last good rules stay in force: " + problem.message);
    }
  }
}

}  // namespace

Analysis Analyser::run(const std::vector<std::string>& startFolders, const Overlays& overlays) {
  Analysis analysis{.isOfSavedFiles = overlays.empty()};
  if (pipeline_) attempt([&] { doxygen_.deliver(*pipeline_); });
  std::shared_ptr<const Rules> rules;
  std::string rulesFile;
  std::vector<layerlint::Diagnostic> problems = attempt([&] {
    rulesFile = findRulesFile(startFolders);
    const std::string root = findProject(settings_.options, RulesFile::Required).root;
    rules = std::make_shared<const Rules>(loadRules(rulesFile, overlays, root));
  });
  if (lastGoodRules_ && lastGoodRules_->path != rulesFile) lastGoodRules_.reset();

  std::vector<layerlint::Diagnostic> scanErrors;
  if (!rulesFile.empty())
    scanErrors =
        attempt([&] { loadGraph((rules ? rules : lastGoodRules_).get(), overlays, analysis); });
  if (analysis.projectGraph && rules) {
    problems = attempt([&] { check(rules, overlays, Mistakes::Throw, analysis); });
  }
  if (analysis.rules) {
    lastGoodRules_ = rules;
  } else if (const auto fallbackRules = lastGoodRules_ ? lastGoodRules_ : rules;
             fallbackRules && analysis.projectGraph) {
    // A layer can lose its last file under rules that were good.
    attempt([&] { check(fallbackRules, overlays, Mistakes::Overlook, analysis); });
    // Findings in the rules file refer to its old text, whose lines have moved.
    std::erase_if(analysis.findings, [&](const Finding& finding) {
      return std::ranges::count(fallbackRules->sources, finding.location.path) != 0;
    });
  }

  if (analysis.rules) {
    noteWhatIsUnchecked(doxygen_.problems(), parse_.problems(), analysis);
    noteOtherProjects(startFolders, analysis);
  } else {
    parse_.reset();
    analysis.warnings.push_back("nothing is checked: " + causeOf(scanErrors, problems));
  }
  noteConfigErrors(std::move(problems), analysis);
  return analysis;
}

std::string Analyser::rulesFileFrom(const std::string& folder) const {
  const Options options{
      .rules = settings_.options.rules, .root = settings_.options.root, .startFolder = folder};
  return findProject(options, RulesFile::Required).rulesFile;
}

std::string Analyser::findRulesFile(std::vector<std::string> startFolders) {
  std::string& start = settings_.options.startFolder;
  // The project stays when its last file is closed.
  if (!start.empty()) startFolders.push_back(start);
  std::string rulesFile;
  for (const std::string& folder : startFolders) {
    start = folder;
    attempt([&] { rulesFile = rulesFileFrom(start); });
    if (!rulesFile.empty()) return rulesFile;
  }
  start = startFolders.at(0);
  return rulesFileFrom(start);
}

void Analyser::noteOtherProjects(const std::vector<std::string>& folders,
                                 Analysis& analysis) const {
  const Workspace& workspace = pipeline_->workspace();
  for (const std::string& folder : folders) {
    if (isWithin(folder, workspace.root)) continue;
    std::string other;
    attempt([&] { other = rulesFileFrom(folder); });
    if (other.empty() || other == workspace.rulesFile) continue;
    analysis.warnings.push_back(concat("the files under '", parentPath(other),
                                       "' are not checked: this server has '", workspace.root,
                                       "'; open each project as a workspace folder"));
  }
}

void Analyser::loadGraph(const Rules* rules, const Overlays& overlays, Analysis& analysis) {
  // Settings that are half typed would start a new scan on every keystroke, so the saved ones
  // count. While those cannot be read, the last good ones do.
  Workspace workspace = findWorkspace(settings_.options, RulesFile::Required);
  if (!workspace.settingsProblems.empty()) {
    const RuleSettings settings = rules != nullptr ? rules->settings : RuleSettings();
    workspace = findWorkspace(settings_.options, RulesFile::Required, &settings);
  }
  if (!pipeline_ || !isSame(pipeline_->workspace(), workspace) ||
      !isSame(pipeline_->options(), withSettings(settings_.options, workspace))) {
    pipeline_ = std::make_unique<Pipeline>(settings_.options, std::move(workspace));
    doxygen_.reset();
    parse_.reset();
  }
  Monitor monitor;
  if (rules != nullptr) pipeline_->setRules(*rules, Pipeline::Excluded::Skip);
  ProjectGraph projectGraph = pipeline_->loadGraph(monitor, overlays, Pipeline::Doxygen::Reuse);
  doxygen_.update(*pipeline_, projectGraph.snapshot);
  analysis.notices = projectGraph.notices;
  analysis.projectGraph = std::move(projectGraph);
}

void Analyser::check(const std::shared_ptr<const Rules>& rules, const Overlays& overlays,
                     Mistakes mistakes, Analysis& analysis) {
  Monitor monitor;
  const ProjectGraph& projectGraph = *analysis.projectGraph;
  const std::optional<Rules> quickRules = withoutParseChecks(*rules);
  CheckResult checkResult =
      pipeline_->check(projectGraph, quickRules ? *quickRules : *rules, monitor, mistakes);
  if (quickRules) {
    parse_.update(*pipeline_, projectGraph, *rules, overlays);
    parse_.addTo(checkResult, projectGraph.graph, *rules);
    analysis.includeNotes = parse_.includeNotes();
    analysis.notesOfEditedFiles = parse_.notesOfEditedFiles();
  } else {
    parse_.reset();
  }
  analysis.rules = rules;
  analysis.notices.insert(analysis.notices.end(), checkResult.notices.begin(),
                          checkResult.notices.end());
  for (Finding& finding : checkResult.findings) {
    if (finding.suppression != SuppressionKind::None) continue;
    if (settings_.warningsAsErrors) finding.severity = Severity::Error;
    if (settings_.warningsOnly && !finding.isGap) finding.severity = Severity::Warning;
    analysis.findings.push_back(std::move(finding));
  }
}

}  // namespace layerlint::lsp
