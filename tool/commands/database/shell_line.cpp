#include "commands/database/shell_line.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "commands/compilers/compiler_names.h"
#include "commands/words.h"
#include "source/tokens.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;
using Command = std::span<const std::string>;

bool isAssignment(std::string_view word) {
  const std::size_t length = leadingIdentifier(word).size();
  return length != 0 && word.substr(length).starts_with('=');
}

/// An option that compilers take and launchers do not, so the compiler must come before it.
bool isCompilerOption(std::string_view word) {
  return isOneOf(word, {"-c", "/c", "-o"}) ||
         startsWithOneOf(word, {"-D", "-I", "-L", "-O", "-W", "-X", "-ccbin", "-f", "-include",
                                "-iquote", "-isys", "-std", "-x", "--compiler-bindir"});
}

/// The first word with a compiler's name. Failing that, the last program before the options.
Command::iterator findCompiler(Command words, std::string_view file) {
  auto program = words.begin();
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word != words.begin() && (isCompilerOption(*word) || *word == file)) break;
    if (word->starts_with('-') || word->starts_with('@') || isAssignment(*word)) continue;
    // `zig c++` is not the system's c++.
    if (parseCompilerName(*word).isKnown() || fileName(*word) == "zig") return word;
    if (word != words.begin() && (isAssignment(word[-1]) || word[-1] == "--" ||
                                  isOneOf(fileName(word[-1]), {"ccache", "sccache", "distcc",
                                                               "icecc", "buildcache", "env"}))) {
      program = word;
    }
  }
  return program;
}

/// Guesses whether an unknown program compiles. Generators such as moc also take headers, -I and
/// -D.
bool looksLikeCompiling(const CompilerInvocation& invocation) {
  const auto has = [&](auto test) { return std::ranges::any_of(invocation.arguments, test); };
  if (isHeaderPath(invocation.source)) {
    return has([](std::string_view word) {
      return word.ends_with(".gch") || word.ends_with(".pch") ||
             isOneOf(word, {"-fsyntax-only", "-x", "-xc++-header", "-xc-header"});
    });
  }
  return has([](std::string_view word) {
    return isOneOf(word, {"-c", "/c"}) || isOneOf(extensionOf(word), {".o", ".obj"}) ||
           startsWithOneOf(word, {"-D", "-I", "@", "--include_path", "--define"});
  });
}

/// Replaces the source with kSourceArgument. Bazel's extractors give each header the unchanged
/// command of a source; the invocation is then attributed to that source.
void markSource(CompilerInvocation& invocation, std::string_view file) {
  const auto isSource = [&](const std::string& word) {
    return word == file ||
           (!word.starts_with('-') && word.ends_with(fileName(file)) &&
            normalPath(joinPath(invocation.folder, word)) == normalPath(invocation.source));
  };
  Arguments& words = invocation.arguments;
  if (std::any_of(words.begin() + 1, words.end(), isSource)) {
    return std::replace_if(words.begin() + 1, words.end(), isSource, kSourceArgument);
  }
  if (isSourcePath(file) || (!isHeaderPath(file) && std::ranges::count(words, "-c") == 0)) return;
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (!word->starts_with('-') && isSourcePath(*word) &&
        !isOneOf(word[-1], {"-o", "-include", "-imacros", "-MT", "-MQ"})) {
      invocation.source = joinPath(invocation.folder, std::exchange(*word, kSourceArgument));
      invocation.isForHeader = true;
      return;
    }
  }
}

}  // namespace

std::optional<CompilerInvocation> compilerInvocationOf(const DatabaseEntry& entry) {
  Command line = entry.arguments;
  Arguments script;
  if (line.size() == 3 && isOneOf(fileName(line[0]), {"sh", "bash", "dash", "zsh"}) &&
      line[1] == "-c") {
    line = script = splitCommand(line[2]);
  }
  std::string folder = entry.folder;
  Arguments exported;
  std::optional<CompilerInvocation> likely;
  while (!line.empty()) {
    const Command words(line.begin(), std::ranges::find_if(line, [](const std::string& word) {
                          return isOneOf(word, {"&&", "||", ";"});
                        }));
    line = line.subspan(std::min(words.size() + 1, line.size()));
    if (words.empty()) continue;
    if (words.size() == 2 && words[0] == "cd") {
      folder = joinPath(folder, words[1]);
    } else if (words[0] == "export") {
      exported.insert(exported.end(), words.begin() + 1, words.end());
    } else {
      const auto compiler = findCompiler(words, entry.file);
      CompilerInvocation invocation{
          folder, joinPath(entry.folder, entry.file), {compiler, words.end()}, exported};
      std::copy_if(words.begin(), compiler, std::back_inserter(invocation.environment),
                   isAssignment);
      markSource(invocation, entry.file);
      if (parseCompilerName(*compiler).isKnown()) return invocation;
      if (!likely && looksLikeCompiling(invocation)) likely = std::move(invocation);
    }
  }
  return likely;
}

bool isCc1Invocation(const CompilerInvocation& invocation) {
  return isOneOf(fileName(invocation.arguments[0]), {"cc1", "cc1plus"}) ||
         (invocation.arguments.size() > 1 && invocation.arguments[1].starts_with("-cc1"));
}

void rejectCommandSubstitutions(const CompilerInvocation& invocation) {
  const Arguments& words = invocation.arguments;
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (startsWithOneOf(words[at], {"`", "$(", "-I`", "-I$("}) &&
        !isOneOf(words[at - 1], {"-o", "-MF", "-MT", "-MQ"})) {
      throw Error(concat("its command takes flags from another program (", words[at],
                         " ...), which is not run; write them out, as 'bear' does"));
    }
  }
}

}  // namespace layerlint
