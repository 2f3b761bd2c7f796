#include "support/compiler_oracle.h"

#include "commands/database/database.h"
#include "support/paths.h"
#include "support/project.h"
#include "support/scanned.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

/// Runs a compile command with -M in place of its outputs.
Lines filesReadByCompiler(const DatabaseEntry& entry) {
  Arguments arguments;
  for (std::size_t at = 0; at < entry.arguments.size(); ++at) {
    const std::string& word = entry.arguments[at];
    if (word == "-o" || word == "-MF" || word == "-MT" || word == "-MQ") {
      ++at;
    } else if (word != "-MD") {
      arguments.push_back(word);
    }
  }
  arguments.insert(arguments.end(), {"-M", "-w"});
  const bool isClang = arguments[0].find("clang") != std::string::npos;
  if (isClang) {
    arguments.insert(arguments.end(), {"-Xclang", "-header-include-file", "-Xclang", "/dev/stderr",
                                       "-Xclang", "-sys-header-deps"});
  }
  const ProcessResult result = runProcess({.arguments = arguments, .folder = entry.folder});
  if (!result.failure.empty()) return {result.failure + result.errors};
  Lines paths;
  for (const std::string& word : splitCommand(result.output)) {
    const std::string name(trim(word));
    if (!name.empty() && !name.ends_with(':')) {
      paths.insert(resolvedPath(joinPath(entry.folder, name)));
    }
  }
  if (!isClang) return paths;
  // Clang also lists what only __has_include has found, which is not among the headers it opens.
  Lines opened = {resolvedPath(joinPath(entry.folder, entry.file))};
  for (const std::string_view line : split(result.errors, '\n')) {
    opened.insert(resolvedPath(joinPath(entry.folder, line)));
  }
  std::erase_if(paths, [&](const std::string& path) { return !opened.contains(path); });
  return paths;
}

/// GCC reads this before every source, where no line names it.
Lines withoutPreinclude(Lines paths) {
  std::erase_if(paths, [](const std::string& path) { return path.ends_with("/stdc-predef.h"); });
  return paths;
}

}  // namespace

std::string differencesFromCompiler(const Graph& graph, const scan::Settings& settings) {
  std::string text;
  CommandId command = 0;
  const std::string& database = settings.databases[0];
  parseDatabase(database, readFile(database, "the database", 1024 * kMebibyte),
                [&](const DatabaseEntry& entry) {
                  Lines scanned;
                  for (const FileId file : graph.filesReadBy(command++)) {
                    scanned.insert(graph.file(file).path.empty() ? graph.file(file).name
                                                                 : graph.file(file).path);
                  }
                  const std::string found = differences(
                      withoutPreinclude(scanned), withoutPreinclude(filesReadByCompiler(entry)));
                  if (!found.empty()) text += concat(join(entry.arguments, " "), '\n', found);
                });
  return command == 0 ? "the database has no commands" : text;
}

}  // namespace layerlint::test
