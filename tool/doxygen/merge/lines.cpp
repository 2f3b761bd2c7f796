#include "doxygen/merge/lines.h"

#include <algorithm>

#include "graph/header_resolver.h"
#include "support/paths.h"

namespace layerlint::doxygen {
namespace {

/// Headers of the C library, POSIX and Windows that projects also use as names for their own.
bool isPlatformHeader(std::string_view spelling) {
  static constexpr std::string_view kFolders[] = {"sys/",   "net/",  "netinet/", "arpa/",
                                                  "linux/", "mach/", "asm/",     "bits/"};
  static constexpr std::string_view kNames[] = {
      "assert.h", "complex.h",   "conio.h",   "ctype.h",   "direct.h",  "dirent.h", "dlfcn.h",
      "endian.h", "errno.h",     "error.h",   "fcntl.h",   "float.h",   "getopt.h", "glob.h",
      "intrin.h", "inttypes.h",  "io.h",      "limits.h",  "link.h",    "locale.h", "malloc.h",
      "math.h",   "memory.h",    "poll.h",    "process.h", "pthread.h", "regex.h",  "sched.h",
      "search.h", "semaphore.h", "share.h",   "signal.h",  "stddef.h",  "stdint.h", "stdio.h",
      "stdlib.h", "string.h",    "strings.h", "syslog.h",  "threads.h", "time.h",   "unistd.h",
      "wchar.h",  "windows.h",   "winsock2.h"};
  return std::ranges::count(kNames, spelling) != 0 ||
         std::ranges::any_of(kFolders, [&](auto folder) { return spelling.starts_with(folder); });
}

/// Whether the includer and the header share a folder in which nothing is compiled, so that no
/// compile command has the flags for it, and the header lies where such flags would point: above
/// the includer, or in an `include` folder.
bool isHeaderOfUnbuiltPart(TranslationUnitView& view, FileId includer, const File& header) {
  const Graph& graph = view.graph();
  std::string_view part = parentPath(graph.file(includer).path);
  while (!isWithin(header.path, part)) part = parentPath(part);
  const std::span<const CommandId> near = view.commandsNear(includer);
  if (part.size() <= graph.root.size() ||
      (!near.empty() && isWithin(graph.file(graph.commands[near.front()].source).path, part))) {
    return false;
  }
  return parentPath(header.path) == part ||
         header.path.find("/include/", part.size()) != std::string::npos;
}

}  // namespace

bool endsWithParts(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

Fit fitOf(const File& includer, const IncludeLine& line, const File& target) {
  if (fileName(line.spelling) != fileName(target.path)) return Fit::None;
  if (line.form == IncludeLine::Form::Quoted &&
      normalPath(joinPath(parentPath(includer.path), line.spelling)) == target.path) {
    return Fit::Beside;
  }
  const std::string normal = normalPath(line.spelling);
  std::string_view ending = normal;
  while (ending.starts_with("../")) ending.remove_prefix(3);
  return endsWithParts(target.path, ending) ? Fit::Ending : Fit::FileName;
}

LineIndex::LineIndex(const File& file) {
  if (!file.text) return;
  const std::vector<IncludeLine>& lines = file.text->includes;
  entries_.reserve(lines.size());
  for (std::uint32_t index = 0; index < lines.size(); ++index) {
    const IncludeLine& line = lines[index];
    if (line.form != IncludeLine::Form::Macro && !line.isImport() &&
        line.keyword != IncludeLine::Keyword::IncludeNext && !file.text->isNeverTaken(line)) {
      entries_.push_back({fileName(line.spelling), index});
    }
  }
  std::ranges::sort(entries_);
}

std::span<const LineIndex::Entry> LineIndex::naming(std::string_view fileName) const {
  return std::ranges::equal_range(entries_, fileName, {}, &Entry::fileName);
}

std::uint32_t bestLineFor(const File& includer, const LineIndex& lines, const File& target,
                          Fit least) {
  std::uint32_t best = kNone;
  for (const LineIndex::Entry& entry : lines.naming(fileName(target.path))) {
    const Fit fit = fitOf(includer, includer.text->includes[entry.line], target);
    if (fit < least || (fit == least && best != kNone)) continue;
    best = entry.line;
    least = fit;
  }
  return best;
}

bool isBetterThanGuess(TranslationUnitView& view, const Include& guessed, const File& target) {
  const Graph& graph = view.graph();
  const File& includer = graph.file(guessed.from);
  const IncludeLine& line = *graph.lineOf(guessed);
  const File& guess = graph.file(guessed.to);
  const bool hasFlags = includer.searchPath != kNone;
  if (line.form == IncludeLine::Form::Macro) {
    // Under another name, Doxygen has another value for the macro.
    return !hasFlags || fileName(guess.path) != fileName(target.path);
  }
  if (resolveLine(graph, includer.searchPath, guessed.from, line) != kNone) return false;
  const Fit fit = fitOf(includer, line, target);
  // Doxygen compares endings by characters: "b/util.h" finds lib/util.h.
  if (fit != Fit::Ending) return fit == Fit::Beside;
  // Doxygen knows no system header, so it takes <time.h> for any time.h in the project.
  const bool angled = line.form == IncludeLine::Form::Angled;
  const bool isBareName = line.spelling.find('/') == std::string::npos;
  // No include folder of the build has the header, so it is generated or not installed.
  if (hasFlags && isBareName && !isHeaderOfUnbuiltPart(view, guessed.from, target)) return false;
  if (guess.kind == FileKind::Outside && (isBareName || isPlatformHeader(line.spelling)))
    return false;
  if (angled && isPlatformHeader(line.spelling)) return false;
  // Doxygen looks beside the includer even for an angled name.
  const bool isBeside = joinPath(parentPath(includer.path), line.spelling) == target.path;
  return target.path != includer.path && (guess.kind == FileKind::Missing || !angled || !isBeside);
}

}  // namespace layerlint::doxygen
