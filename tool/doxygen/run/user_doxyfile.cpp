#include "doxygen/run/user_doxyfile.h"

#include <algorithm>
#include <string_view>

#include "doxygen/run/program.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

constexpr std::size_t kLargestDoxyfile = 64 * kMebibyte;

constexpr std::string_view kKeptSettings[] = {"INPUT",
                                              "INPUT_ENCODING",
                                              "INPUT_FILE_ENCODING",
                                              "FILE_PATTERNS",
                                              "RECURSIVE",
                                              "EXTENSION_MAPPING",
                                              "EXCLUDE",
                                              "EXCLUDE_PATTERNS",
                                              "EXCLUDE_SYMLINKS",
                                              "ENABLED_SECTIONS",
                                              "ENABLE_PREPROCESSING",
                                              "MACRO_EXPANSION",
                                              "EXPAND_ONLY_PREDEF",
                                              "EXPAND_AS_DEFINED",
                                              "SEARCH_INCLUDES",
                                              "INCLUDE_PATH",
                                              "INCLUDE_FILE_PATTERNS",
                                              "PREDEFINED",
                                              "SKIP_FUNCTION_MACROS"};

/// "KEY" for "KEY = value" and "KEY += value"; empty for any other line.
std::string_view keyOf(std::string_view line) {
  line = trim(line);
  const std::string_view key =
      line.substr(0, line.find_first_not_of("@ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"));
  const std::string_view rest = trim(line.substr(key.size()));
  return rest.starts_with('=') || rest.starts_with("+=") ? key : std::string_view();
}

/// Each setting on one line, so that no continuation can carry in one that is not kept.
std::vector<std::string> logicalLines(std::string_view text) {
  std::vector<std::string> lines;
  bool continued = false;
  for (std::string_view line : split(text, '\n')) {
    if (!continued) lines.emplace_back();
    line = trim(line);
    continued = line.ends_with('\\') && !line.starts_with('#');
    while (line.ends_with('\\')) line = trim(line.substr(0, line.size() - 1));
    lines.back() += concat(line, ' ');
  }
  return lines;
}

/// How many of the paths that the file reads exist, seen from `folder`.
std::size_t pathsFoundFrom(const std::string& folder, const std::vector<std::string>& lines) {
  std::size_t found = 0;
  for (const std::string_view line : lines) {
    if (keyOf(line) != "INPUT" && keyOf(line) != "@INCLUDE") continue;
    bool quoted = false;
    for (const std::string_view part : split(line.substr(line.find('=') + 1), '"')) {
      for (const std::string_view item : quoted ? std::vector{part} : split(part, ' ')) {
        found += !item.empty() && stampOf(joinPath(folder, item)).type != FileType::Absent;
      }
      quoted = !quoted;
    }
  }
  return found;
}

}  // namespace

bool isDoxyfile(const std::string& path) {
  const auto text = tryReadFile(path, kLargestDoxyfile);
  if (!text) return false;
  const std::string plain = withoutByteOrderMark(*text);
  for (const std::string_view line : split(plain, '\n')) {
    if (!trim(line).empty() && !trim(line).starts_with('#')) return !keyOf(line).empty();
  }
  return false;
}

Output runUserDoxyfile(const std::string& path, const std::string& root, unsigned timeoutSeconds,
                       Monitor& monitor) {
  const Monitor::Step step(monitor, "run Doxygen");
  monitor.progress("running Doxygen", 0, 0);
  const Program program = findProgram(timeoutSeconds, monitor);
  const std::string text = withoutByteOrderMark(readFile(path, "the Doxyfile", kLargestDoxyfile));
  // A Doxyfile's paths are relative to the folder where Doxygen runs: its own, or else the root.
  std::string folder(parentPath(path));
  const std::vector<std::string> lines = logicalLines(text);
  if (pathsFoundFrom(root, lines) > pathsFoundFrom(folder, lines)) folder = root;

  // -x only prints the settings, with @INCLUDE and the environment worked in.
  std::string settings;
  for (const std::string& line :
       logicalLines(runProgram(program, {"-x", "-"}, folder, text + '\n'))) {
    if (std::ranges::count(kKeptSettings, keyOf(line)) != 0) settings += line + '\n';
  }
  const TemporaryFolder scratch;
  Output output = runForIncludes(program, settings, folder, scratch.path());
  output.origin = path;
  for (Document& document : output.documents) {
    document.origin = path;
    if (!document.path.empty()) document.path = resolvedPath(joinPath(folder, document.path));
  }
  return output;
}

}  // namespace layerlint::doxygen
