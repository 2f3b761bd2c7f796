#include "cli/init_survey.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "cli/console.h"
#include "doxygen/run/user_doxyfile.h"
#include "explore/init/include_folders.h"
#include "explore/init/parts.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

ProjectGraph scanForSurvey(const Options& options, const Workspace& workspace, const Rules& rules) {
  Pipeline pipeline(options, workspace);
  pipeline.setRules(rules, Pipeline::Excluded::Scan);
  ProgressLine progress;
  return pipeline.loadGraph(progress.monitor());
}

bool isDoxyfileName(const std::string& name) {
  if (name.ends_with(".doxyfile") || name.ends_with(".doxy") || name == "doxyfile") return true;
  const std::string_view extension = extensionOf(name);
  return (name.starts_with("doxyfile.") || name.starts_with("doxygen.")) &&
         (extension == ".cfg" || extension == ".conf" || extension == ".config");
}

/// In the root or in a folder for documentation, the shallowest first. Empty if there is none.
/// With the suffix ".in", it finds a template.
std::string findOwnDoxyfile(const std::string& root, std::string_view suffix = {}) {
  constexpr std::string_view kFolders[] = {"doc", "docs", "documentation", "doxygen", "api"};
  std::vector<std::string> folders = {root};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const std::string folder = folders[next];
    for (const FolderEntry& entry : listFolder(folder).value_or(std::vector<FolderEntry>())) {
      const std::string name = lowerCase(entry.name);
      std::string path = joinPath(folder, entry.name);
      if (entry.type == FileType::Folder) {
        if (std::ranges::count(kFolders, name) != 0) folders.push_back(std::move(path));
      } else if (name.ends_with(suffix) &&
                 isDoxyfileName(name.substr(0, name.size() - suffix.size())) &&
                 (!suffix.empty() || doxygen::isDoxyfile(path))) {
        return path;
      }
    }
  }
  return {};
}

class Surveyor {
 public:
  Surveyor(Options options, Workspace workspace)
      : options_(std::move(options)), workspace_(std::move(workspace)), root_(workspace_.root) {
    // Later scans reuse the first, and nothing is left in the project.
    if (workspace_.cacheFolder.empty()) workspace_.cacheFolder = cache_.emplace().path();
  }

  Survey run() {
    if (options_.noScan) {
      survey_.projectGraph = scanForSurvey(options_, workspace_, rules_);
      survey_.vendored = explore::findVendoredFolders(survey_.projectGraph.graph);
    } else {
      scanWithoutDoxygen();
      chooseDoxygenAndScan();
    }
    writeSettings();
    return std::move(survey_);
  }

 private:
  /// Doxygen is slow and is not given excluded files, so it waits until those are known.
  void scanWithoutDoxygen() {
    const std::vector<std::string> doxygen = std::exchange(options_.doxygen, {"off"});
    ProjectGraph& project = survey_.projectGraph;
    project = scanForSurvey(options_, workspace_, rules_);
    if (options_.headerOnly && options_.includeFolders.empty() && workspace_.databases.empty()) {
      const std::vector<std::string> folders = explore::findIncludeFolders(project.graph);
      for (const std::string& folder : folders) {
        options_.includeFolders.push_back(normalPath(joinPath(root_, folder)));
      }
      if (!folders.empty()) {
        survey_.remarks.push_back(
            concat("Found ", counted(folders.size(), "include folder"),
                   "; 'layerlint doctor' lists the headers that are still not found."));
        project = scanForSurvey(options_, workspace_, rules_);
      }
    }
    options_.doxygen = doxygen;
    survey_.vendored = explore::findVendoredFolders(project.graph);
    for (const std::string& glob :
         explore::anatomyOf(project.graph, {}, survey_.vendored).vendored.globs) {
      rules_.exclude.terms.push_back(parseSetTerm(glob));
    }
  }

  void chooseDoxygenAndScan() {
    if (options_.doxygen.empty() && !findOnPath("doxygen")) {
      options_.doxygen = {"off"};
      survey_.remarks.emplace_back(
          "Doxygen is not installed, so the settings say 'doxygen: off'. The rules are checked "
          "all the same.");
    }
    if (options_.doxygen == std::vector<std::string>{"off"}) return;
    if (options_.doxygen.empty() && tryOwnDoxyfile()) return;
    survey_.projectGraph = scanForSurvey(options_, workspace_, rules_);
  }

  bool tryOwnDoxyfile() {
    const std::string path = findOwnDoxyfile(root_);
    if (path.empty()) {
      remarkOnTemplate();
      return false;
    }
    Options options = options_;
    options.doxygen = {path};
    std::string failure;
    try {
      ProjectGraph project = scanForSurvey(options, workspace_, rules_);
      if (project.graph.gaps.size() <= survey_.projectGraph.graph.gaps.size()) {
        options_ = std::move(options);
        survey_.projectGraph = std::move(project);
        survey_.remarks.push_back(concat("Doxygen runs with the project's own ",
                                         pathFrom(root_, path),
                                         ", in full on each check; 'doxygen: run' is cached."));
        return true;
      }
      failure = project.graph.gaps.back().message;
    } catch (const Error& error) {
      failure = error.what();
    }
    survey_.remarks.push_back(
        concat(pathFrom(root_, path), " is not used: ", failure.substr(0, failure.find(';')), '.'));
    return false;
  }

  /// What a build makes of a template is not proposed: the settings must serve every build folder.
  void remarkOnTemplate() {
    const std::string path = findOwnDoxyfile(root_, ".in");
    if (path.empty()) return;
    std::string made = "FILE";
    for (const std::string& build : workspace_.buildFolders) {
      const std::string found = findOwnDoxyfile(build);
      if (!found.empty()) made = settingFor(found, root_);
    }
    survey_.remarks.push_back(
        concat(pathFrom(root_, path),
               " is a template, so Doxygen runs without it. To use the file that the build makes "
               "of it, put 'doxygen: ",
               made, "' in the settings."));
  }

  void writeSettings() {
    RuleSettings& settings = survey_.settings;
    for (const std::string& build :
         options_.builds.empty() ? workspace_.configurationNames : options_.builds) {
      settings.builds.push_back(settingFor(build, root_));
    }
    if (options_.headerOnly) {
      settings.noBuild = {.macros = options_.macros};
      for (const std::string& folder : options_.includeFolders) {
        settings.noBuild->includeFolders.push_back(settingFor(folder, root_));
      }
    }
    for (const std::string& value : options_.doxygen) {
      const bool isMode = value == "run" || value == "off";
      const std::string path = isMode ? value : settingFor(value, root_);
      settings.doxygen.push_back(!isMode && (path == "run" || path == "off") ? "./" + path : path);
    }
  }

  Options options_;
  Workspace workspace_;
  const std::string& root_;
  std::optional<TemporaryFolder> cache_;
  Rules rules_;  ///< Only what is excluded.
  Survey survey_;
};

}  // namespace

std::string settingFor(const std::string& given, const std::string& root) {
  // A build folder that is a symlink is best known by the symlink's name.
  std::string path = normalPath(absolutePath(given));
  if (!isWithin(path, root) || resolvedPath(path) != resolvedPath(given))
    path = resolvedPath(given);
  const std::string_view above = parentPath(root);
  if (!isWithin(path, root) && (isRootPath(above) || !isWithin(path, above))) return path;
  return std::filesystem::path(path).lexically_relative(root).string();
}

Survey surveyProject(Options options, const Workspace& workspace) {
  return Surveyor(std::move(options), workspace).run();
}

}  // namespace layerlint::cli
