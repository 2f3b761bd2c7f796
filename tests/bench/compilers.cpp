#include "bench/compilers.h"

#include <llvm/Support/JSON.h>

#include "commands/compilers/compiler_names.h"
#include "commands/database/database.h"
#include "support/files.h"

namespace layerlint::bench {

std::span<const CompilerChoice> compilerChoices() {
  static const CompilerChoice kChoices[] = {
      {"GCC", "/usr/bin/gcc", {"/usr/bin/g++"}},
      {"Clang", "/usr/bin/clang-19", {"/usr/bin/clang++-19"}},
      {"Clang, libc++", "/usr/bin/clang-19", {"/usr/bin/clang++-19", "-stdlib=libc++"}}};
  return kChoices;
}

std::string databaseWith(const CompilerChoice& choice, const std::string& path) {
  llvm::json::Array entries;
  parseDatabase(path, readFile(path, "the database", 2048 * kMebibyte), [&](DatabaseEntry entry) {
    std::vector<std::string> arguments = choice.cxx;
    if (!parseCompilerName(entry.arguments.at(0)).isCxx) arguments = {choice.c};
    arguments.insert(arguments.end(), entry.arguments.begin() + 1, entry.arguments.end());
    entries.push_back(llvm::json::Object{{"directory", std::move(entry.folder)},
                                         {"file", std::move(entry.file)},
                                         {"arguments", arguments}});
  });
  std::string text;
  llvm::raw_string_ostream(text) << llvm::json::Value(std::move(entries));
  return text;
}

}  // namespace layerlint::bench
