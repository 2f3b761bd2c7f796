#include "cli/outputs.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "cli/console.h"
#include "pipeline/settings.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/streams.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string repositoryAround(std::string_view root) {
  for (const char* variable : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
    const std::optional<std::string> folder = realPath(environment(variable));
    if (!folder || !isWithin(root, *folder)) continue;
    // A job may check out into a subfolder. A submodule's checkout lies within another.
    std::string_view top = *folder;
    for (auto found = findEnclosingFolder(root, ".git"); found && isWithin(*found, *folder);
         found = *found == "/" ? std::nullopt : findEnclosingFolder(parentPath(*found), ".git")) {
      top = *found;
    }
    return std::string(top);
  }
  return {};
}

/// Recognises any baseline by its first line, not only the one given to this run.
bool isBaseline(const std::string& path) {
  std::string line;
  return isRegularFile(path) && std::getline(std::ifstream(path), line) &&
         withoutByteOrderMark(line).starts_with("# layerlint baseline");
}

}  // namespace

std::vector<Flag> outputFlags(OutputOptions& options, std::vector<std::string> formats) {
  return {
      {"--format", "FORMAT", "How to print findings (default: text)", &options.format,
       std::move(formats)},
      {"-o,--output", "FILE", "Write findings there instead of to standard output", &options.file},
      {"--report", "FORMAT=FILE", "Write a report as well; repeatable", &options.reports},
      {"--absolute-paths", "", "Print absolute paths, not paths from the root",
       &options.absolutePaths},
      {"--color",
       "WHEN",
       "Colour, source lines and carets (default: auto, on a terminal)",
       &options.colour,
       {"auto", "always", "never"}},
  };
}

std::vector<std::string> settingsFiles(const Options& given, const Workspace& workspace,
                                       const Rules& rules) {
  const Options options = withSettings(given, workspace);
  std::vector<std::string> files = workspace.databases;
  files.insert(files.end(), rules.sources.begin(), rules.sources.end());
  if (!options.baseline.empty()) files.push_back(resolvedPath(options.baseline));
  for (const std::string& source : options.doxygen) {
    if (source != "run" && source != "off") files.push_back(resolvedPath(source));
  }
  return files;
}

Outputs::Outputs(OutputOptions options, const std::vector<std::string>& formats)
    : options_(std::move(options)) {
  add(options_.format, options_.file);
  for (const std::string& report : options_.reports) {
    const std::size_t equals = report.find('=');
    if (equals == std::string::npos || equals + 1 == report.size()) {
      throw Error(
          concat("--report takes FORMAT=FILE, as in sarif=layers.sarif, and not '", report, '\''));
    }
    requireFormat(report.substr(0, equals), formats);
    add(report.substr(0, equals), report.substr(equals + 1));
  }
}

void Outputs::add(const std::string& format, const std::string& file) {
  Output output{format, file == "-" ? "" : file};
  if (!output.file.empty()) output.path = resolvedPath(file);
  // Several outputs may go to one stream, where they are appended.
  if (std::ranges::find(outputs_, output.path, &Output::path) != outputs_.end() &&
      (output.file.empty() || !isStream(output.file))) {
    throw Error(concat("two outputs go to '", file, "'; give each --report a file of its own"));
  }
  outputs_.push_back(std::move(output));
}

void Outputs::protect(const std::vector<std::string>& inputs) const {
  for (const Output& output : outputs_) {
    const bool isCode = isHeaderPath(output.path) || isSourcePath(output.path);
    if (std::ranges::find(inputs, output.path) != inputs.end() ||
        (isCode && isRegularFile(output.path)) || isBaseline(output.path)) {
      throw Error(concat("'", output.file, "' is an input, and the output would replace it; ",
                         "name another file"));
    }
  }
}

void Outputs::write(Report& report) const {
  write(report, [&](std::string_view format) { return formatNamed(format).render(report); });
}

void Outputs::write(Report& report,
                    const std::function<std::string(std::string_view format)>& render) const {
  report.absolutePaths = options_.absolutePaths;
  report.repository = repositoryAround(report.root);
  std::vector<Diagnostic> failures;
  for (const Output& output : outputs_) {
    const bool forced = options_.colour == "always" && &output == outputs_.data();
    report.showSource = forced || (output.file.empty() && isTerminal(StandardStream::Output));
    report.colour = forced || (report.showSource && options_.colour == "auto" &&
                               environment("NO_COLOR").empty());
    try {
      writeResult(output.file, render(output.format));
    } catch (const Error& error) {
      failures.push_back(error.problems().front());
    }
  }
  if (!failures.empty()) throw Error(std::move(failures));
}

}  // namespace layerlint::cli
