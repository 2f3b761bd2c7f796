#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"
#include "support/paths.h"
#include "support/project.h"
#include "support/scanned.h"
#include "support/text.h"
#include "targets/link_imports.h"

namespace layerlint::test {

/// A project whose sources Clang compiles as C++20.
class ModularProject : public Project {
 public:
  /// Adds a command for each source among `files`, and the rules, which follow `version: 1`.
  explicit ModularProject(const Files& files, std::string_view rules = {}) : Project(files) {
    write("layerlint.yaml", concat("version: 1\n", rules, '\n'));
    for (const auto& [name, text] : files) {
      if (isSourcePath(name)) build(name);
    }
  }

  void build(std::string_view source, std::string_view flags = {},
             std::string_view folder = "build") {
    addCommand(source,
               concat("clang++-19 -std=c++20 -I. ", flags, " -x c++ -c ", source, " -o o",
                      commands_++, ".o"),
               folder);
  }

  /// Writes the source too.
  void add(std::string_view source, std::string_view text, std::string_view flags = {}) {
    write(source, text);
    build(source, flags);
  }

  /// Throws if a command leaves the fast scan, unless `isPlain` asks for that.
  Graph graph(bool isPlain = false) const {
    scan::Settings settings = scanSettings(root());
    settings.plain = isPlain;
    Graph scanned = isPlain ? scanOnce(settings) : scanFast(settings);
    linkImports({}, scanned);
    return scanned;
  }

 private:
  unsigned commands_ = 0;
};

}  // namespace layerlint::test
