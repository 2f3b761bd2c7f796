#pragma once

#include <string>
#include <vector>

#include "lsp/uri.h"
#include "support/lsp_client.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

using llvm::json::Object;

constexpr const char* kLayerRules = R"(version: 1
layers:
  core: core/**
  ui: ui/**
rules:
  - {name: core-not-ui, forbid: {from: core, to: ui}, reason: the core runs without a screen}
)";

/// Clean, until core/a.cpp comes to ui/window.h: by itself, by util/log.h or by util/dialog.h.
inline void fillLayered(Project& project) {
  project.write("layerlint.yaml", kLayerRules);
  project.write("core/a.cpp", "#include \"util/log.h\"\nint a;\n");
  project.write("util/log.h", "#pragma once\n");
  project.write("util/dialog.h", "#pragma once\n#include \"ui/window.h\"\n");
  project.write("ui/window.h", "#pragma once\n#include \"util/log.h\"\n");
  project.compile("core/a.cpp", "-I.");
}

/// "0:9-0:22"
inline std::string spanOf(const Json& range) {
  return concat(textOf(member(range, "start.line")), ':', textOf(member(range, "start.character")),
                '-', textOf(member(range, "end.line")), ':',
                textOf(member(range, "end.character")));
}

/// For each diagnostic "0:9-0:22 rule".
inline std::vector<std::string> marksOf(const Json& diagnostics) {
  std::vector<std::string> marks;
  for (const Json& diagnostic : *diagnostics.getAsArray()) {
    marks.push_back(
        concat(spanOf(member(diagnostic, "range")), ' ', textOf(member(diagnostic, "code"))));
  }
  return marks;
}

/// The real server on a project, started somewhere else as editors do. Names are from the root.
class Editor {
 public:
  explicit Editor(const Project& project, const Arguments& options = {"--doxygen", "off"})
      : client(commandOf(options), project.path("..")), project_(project) {
    client.listener = [this](const Json& message) {
      if (textOf(member(message, "method")) == "window/showMessage") {
        shown.push_back(textOf(member(message, "params.message")));
      }
    };
  }

  std::string uri(std::string_view name) const { return lsp::uriNear({}, project_.path(name)); }

  Editor& start() {
    client.initialize(uri("."));
    return *this;
  }

  Json open(std::string_view name) { return open(name, project_.read(name)); }

  Json open(std::string_view name, const std::string& text) {
    client.open(uri(name), text);
    return client.awaitDiagnostics(uri(name));
  }

  Json edit(std::string_view name, int first, int end, const std::string& text) {
    client.replaceLines(uri(name), first, end, text);
    return client.awaitDiagnostics(uri(name));
  }

  /// Waits until a file has just these marks.
  Json awaitMarks(std::string_view name, const std::vector<std::string>& marks) {
    const Json found = client.await([&](const Json& message) {
      return member(message, "params.uri") == Json(uri(name)) &&
             marksOf(member(message, "params.diagnostics")) == marks;
    });
    return member(found, "params.diagnostics");
  }

  Json ask(const std::string& method, std::string_view name, int line, Object context = {}) {
    const Json point = Object{{"line", line}, {"character", 0}};
    Object parameters{{"textDocument", Object{{"uri", uri(name)}}}};
    if (method == "hover") {
      parameters["position"] = point;
    } else {
      parameters["range"] = Object{{"start", point}, {"end", point}};
      parameters["context"] = std::move(context);
    }
    return member(client.request("textDocument/" + method, std::move(parameters)), "result");
  }

  LspClient client;
  std::vector<std::string> shown;  ///< The messages for the user, so far.

 private:
  static Arguments commandOf(Arguments options) {
    options.insert(options.begin(), {buildPath("bin/layerlint"), "lsp"});
    return options;
  }

  const Project& project_;
};

}  // namespace layerlint::test
