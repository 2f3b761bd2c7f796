#include "scan/build/shell_line.h"

#include <algorithm>

#include "scan/build/compiler_names.h"
#include "scan/build/words.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Arguments = std::vector<std::string>;

void unwrapShell(DatabaseEntry& entry) {
  Arguments& words = entry.arguments;
  if (words.size() == 3 && isOneOf(fileName(words[0]), {"sh", "bash", "dash", "zsh"}) &&
      words[1] == "-c") {
    if (Arguments inner = splitCommand(words[2]); !inner.empty()) words = std::move(inner);
  }
  auto word = words.begin();
  for (; words.end() - word > 3 && word[0] == "cd" && word[2] == "&&"; word += 3) {
    entry.file = joinPath(entry.folder, entry.file);
    entry.folder = joinPath(entry.folder, word[1]);
  }
  words.erase(words.begin(), word);
}

Arguments::const_iterator findCompiler(const Arguments& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (isOneOf(*word, {"-c", "-o", "-I", "-D", "/c"})) break;
    if (word->starts_with('-') || word->find('=') != std::string::npos) continue;
    if (!parseCompilerName(*word).driver.empty()) return word;
  }
  auto word = words.begin();
  while (words.end() - word > 1 && !word[1].starts_with('-') &&
         isOneOf(fileName(*word), {"ccache", "sccache", "distcc", "icecc", "buildcache"})) {
    ++word;
  }
  return word;
}

void refuseSearchVariables(std::string_view word) {
  if (startsWithOneOf(word, {"CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH="})) {
    throw Error(concat("its command sets ", word.substr(0, word.find('=')),
                       ", which is not followed; give the folders with -I or -isystem"));
  }
}

void refuseSubstitutions(const Arguments& words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (startsWithOneOf(words[at], {"`", "$(", "-I`", "-I$("}) &&
        !isOneOf(words[at - 1], {"-o", "-MF", "-MT", "-MQ"})) {
      throw Error(concat("its command takes flags from another program (", words[at],
                         " ...), which is not run; write them out, as 'bear' does"));
    }
  }
}

/// -x is about the files that follow it, but for nvcc.
void dropLanguagesAfterSource(DatabaseEntry& entry) {
  Arguments& words = entry.arguments;
  if (parseCompilerName(words[0]).driver == "nvcc") return;
  for (auto word = std::find(words.begin() + 1, words.end(), entry.file); word != words.end();) {
    if (!word->starts_with("-x")) {
      ++word;
    } else {
      word = words.erase(word, word + (*word == "-x" && word + 1 != words.end() ? 2 : 1));
    }
  }
}

}  // namespace

void reduceToCompiler(DatabaseEntry& entry) {
  unwrapShell(entry);
  Arguments& words = entry.arguments;
  const auto compiler = findCompiler(words);
  std::for_each(words.cbegin(), compiler, refuseSearchVariables);
  words.erase(words.cbegin(), compiler);
  words.erase(std::find(words.begin() + 1, words.end(), "&&"), words.end());
  refuseSubstitutions(words);
  dropLanguagesAfterSource(entry);
}

}  // namespace layerlint::scan
