#include "bench/growth_shapes.h"

#include <algorithm>
#include <fstream>
#include <random>

#include "lsp/framing.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

class Writer {
 public:
  /// `rules` follow `version: 1`.
  Writer(const std::string& root, std::string_view rules) : root_(root) {
    write("layerlint.yaml", concat("version: 1\n", rules, '\n'));
    makeFolders(root + "/build");
    database_.open(root + "/build/compile_commands.json");
  }
  ~Writer() { database_ << "\n]\n"; }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;

  void write(const std::string& name, std::string_view text) const {
    const std::string path = joinPath(root_, name);
    makeFolders(std::string(parentPath(path)));
    std::ofstream(path) << text;
  }

  void header(const std::string& name, std::string_view text = {}) const {
    write(name, concat("#pragma once\n", text));
  }

  void source(const std::string& name, std::string_view text, std::string_view flags) {
    write(name, text);
    database_ << (commands_++ == 0 ? "[\n" : ",\n") << R"({"directory": ")" << root_
              << R"(", "file": ")" << name << R"(", "command": "g++ )" << flags << " -c " << name
              << "\"}";
  }

  std::size_t below(std::size_t limit) { return random_() % std::max<std::size_t>(limit, 1); }

 private:
  const std::string& root_;
  std::ofstream database_;
  std::size_t commands_ = 0;
  std::mt19937 random_{1};
};

std::string include(const auto&... name) {
  return concat("#include \"", name..., "\"\n");
}

/// Every command has every module's folder, and the modules' headers have the same names.
std::string manyIncludeFolders(const std::string& root, std::size_t modules) {
  constexpr std::size_t kHeaders = 50;
  Writer project(root, "extends: [hygiene]");
  std::string folders;
  for (std::size_t module = 0; module < modules; ++module)
    folders += concat("-Isrc/r", module, ' ');
  for (std::size_t module = 0; module < modules; ++module) {
    const std::string folder = concat("src/r", module, "/m", module);
    for (std::size_t index = 0; index < kHeaders; ++index) {
      std::string text;
      for (int line = 0; line < 3 && module > 0; ++line) {
        const std::size_t lower = project.below(module / 4);
        text += include('m', lower, "/h", project.below(project.below(kHeaders)), ".h");
      }
      project.header(concat(folder, "/h", index, ".h"), text);
    }
    for (std::size_t index = 0; index < kHeaders / 2; ++index) {
      project.source(concat(folder, "/s", index, ".cpp"),
                     include('m', module, "/h", index, ".h") +
                         include('m', module, "/h", kHeaders - 1 - index, ".h"),
                     concat(folders, "-I", folder, " -DT", module));
    }
  }
  return {};
}

/// A shared header includes "config.h", which each target has its own of.
void writeTargets(Writer& project, std::size_t targets) {
  project.header("src/common/log.h", include("config.h"));
  project.header("src/gui/window.h");
  for (std::size_t target = 0; target < targets; ++target) {
    const std::string folder = concat("src/m", target);
    project.header(folder + "/config.h", target % 2 == 0 ? "" : include("gui/window.h"));
    project.source(folder + "/main.cpp", include("common/log.h"), "-Isrc -I" + folder);
  }
}

std::string configPerTarget(const std::string& root, std::size_t targets) {
  Writer project(root, "rules: [{name: r, forbid: {from: src/*/main.cpp, to: src/gui/**}}]");
  writeTargets(project, targets);
  return {};
}

std::string budgetPerTarget(const std::string& root, std::size_t targets) {
  Writer project(root, "rules: [{name: r, budget: {files: src/**, headers: 2}}]");
  writeTargets(project, targets);
  return {};
}

/// Each header reaches all before it, so nearly all are over the budget.
std::string budgetOnDeepGraph(const std::string& root, std::size_t headers) {
  Writer project(root, "rules: [{name: r, budget: {files: src/**, headers: 100}}]");
  std::string all = include("h0.h");
  project.header("src/h0.h");
  for (std::size_t index = 1; index < headers; ++index) {
    project.header(concat("src/h", index, ".h"),
                   include('h', index - 1, ".h") + include('h', project.below(index), ".h"));
    all += include('h', index, ".h");
  }
  project.source("src/all.cpp", all, "");
  return {};
}

/// Headers that all reach each other.
void writeCycles(Writer& project, std::string_view folder, std::size_t headers) {
  const auto nameOf = [](std::size_t index) { return concat('m', index / 20, "/h", index, ".h"); };
  for (std::size_t index = 0; index < headers; ++index) {
    project.header(joinPath(folder, nameOf(index)), include(nameOf((index + 1) % headers)) +
                                                        include(nameOf(project.below(headers))));
  }
}

std::string unreadHeaders(const std::string& root, std::size_t headers) {
  Writer project(root, "");
  writeCycles(project, "src", headers);
  project.source("src/a.cpp", "", "-Isrc");
  return {};
}

std::string vendoredLibrary(const std::string& root, std::size_t headers) {
  Writer project(root, "exclude: [third_party/**]");
  writeCycles(project, "third_party", headers);
  project.header("third_party/used.h");
  project.source("src/a.cpp", include("used.h"), "-Ithird_party");
  return {};
}

/// Each command reads a header that takes more includes than the limit.
std::string refusal(const std::string& root, std::size_t commands) {
  constexpr int kDoublings = 26;
  Writer project(root, "");
  for (int index = 0; index <= kDoublings; ++index) {
    const std::string next = index < kDoublings ? include('h', index + 1, ".h") : "";
    project.write(concat("src/h", index, ".h"), next + next);
  }
  for (std::size_t index = 0; index < commands; ++index) {
    project.source(concat("src/s", index, ".cpp"), include("h0.h"), "");
  }
  return {};
}

/// One message from an editor that changes every line, last first.
std::string replaceAll(const std::string& root, std::size_t lines) {
  Writer project(root, "");
  project.source("a.cpp", "", "");
  std::string text;
  std::vector<std::string> changes;
  for (std::size_t line = lines; line-- > 0;) {
    text += R"(int old_name = 1;  // A few words.\n)";
    changes.push_back(concat(R"({"range": {"start": {"line": )", line,
                             R"(, "character": 4}, "end": {"line": )", line,
                             R"(, "character": 12}}, "text": "new_name"})"));
  }
  const auto message = [](const auto&... members) {
    return lsp::framed(concat(R"({"jsonrpc": "2.0", )", members..., '}'));
  };
  const std::string document = concat(R"("textDocument": {"uri": "file://)", root, "/a.cpp\", ");
  return message(R"("id": 1, "method": "initialize", "params": {"capabilities": {}})") +
         message(R"("method": "textDocument/didOpen", "params": {)", document,
                 R"("version": 1, "text": ")", text, "\"}}") +
         message(R"("method": "textDocument/didChange", "params": {)", document,
                 R"("version": 2}, "contentChanges": [)", join(changes, ", "), "]}") +
         message(R"("id": 2, "method": "shutdown")") + message(R"("method": "exit")");
}

/// One cycle group of all components, whose cut is searched for, with every convention checked.
std::string tangledComponents(const std::string& root, std::size_t components) {
  Writer project(root,
                 "rules: [{name: loops, acyclic: {in: src/**, by: component}}]\n"
                 "checks: {own-header-first: error, include-style: {project: quoted, base: src},\n"
                 "         guard-name: {pattern: pragma-once}}");
  for (std::size_t at = 0; at < components; ++at) {
    project.header(concat("src/", at, ".h"));
    std::string text = include(at, ".h") + include((at + 1) % components, ".h");
    for (int more = 0; more < 3; ++more) text += include(project.below(components), ".h");
    project.source(concat("src/", at, ".cpp"), text, "-Isrc");
  }
  return {};
}

/// Every file of the baseline has another folder now, and every second one another name.
std::string movedFiles(const std::string& root, std::size_t sources) {
  Writer project(root, "rules: [{name: r, forbid: {from: low/**, to: top/**}}]");
  std::string baseline = "# layerlint baseline, version 2\n";
  for (std::size_t at = 0; at < sources; ++at) {
    const std::size_t header = project.below(sources / 10);
    project.header(concat("top/new/", header, ".h"));
    project.source(concat("low/new/", at % 2 == 0 ? "" : "renamed", at, ".cpp"),
                   include("new/", header, ".h"), "-Itop");
    baseline += concat("r in=low/old/", at, ".cpp includes=top/old/", header, ".h with=top/old/",
                       header, ".h\n");
  }
  project.write("known", baseline + "# end of baseline\n");
  return {};
}

}  // namespace

std::span<const Shape> growthShapes() {
  static const Shape kShapes[] = {
      {"include-folders", 30, "module", manyIncludeFolders, {"--doxygen", "off"}},
      {"init", 30, "module", manyIncludeFolders, {"init", "--doxygen", "off", "-o", "-"}},
      {"config-h", 500, "target", configPerTarget, {"--doxygen", "off"}, 1},
      {"budget-config-h", 500, "target", budgetPerTarget, {"--doxygen", "off"}, 1},
      {"budget", 2000, "header", budgetOnDeepGraph, {"--doxygen", "off"}, 1},
      {"unread-headers", 1000, "header", unreadHeaders, {"--doxygen", "off"}},
      {"vendored", 1500, "header", vendoredLibrary, {}},
      {"refusal", 30, "command", refusal, {"--doxygen", "off"}, 2},
      {"components", 1000, "component", tangledComponents, {"--doxygen", "off"}, 1},
      {"moved-files", 1000, "file", movedFiles, {"--doxygen", "off", "--baseline", "known"}},
      {"replace-all", 2000, "range", replaceAll, {"lsp", "--doxygen", "off"}},
  };
  return kShapes;
}

void writeUserOfLibrary(const std::string& root, std::string_view header) {
  Writer(root, "exclude: [third_party/**]")
      .source("src/a.cpp", concat("#include <", header, ">\n"), "-Ithird_party");
}

}  // namespace layerlint::bench
