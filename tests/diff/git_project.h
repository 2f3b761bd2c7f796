#pragma once

#include <gmock/gmock.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

/// Runs git in the project, whatever the user's own settings are.
inline std::string runGit(const Project& project, Arguments arguments) {
  arguments.insert(arguments.begin(),
                   {"env", "GIT_CONFIG_GLOBAL=/dev/null", "git", "-c", "user.name=Test", "-c",
                    "user.email=test@example.invalid", "-c", "protocol.file.allow=always", "-c",
                    "init.defaultBranch=main"});
  return project.tool(arguments).output;
}

inline void commitEverything(const Project& project, const std::string& folder = ".") {
  runGit(project, {"-C", folder, "add", "--all"});
  runGit(project, {"-C", folder, "commit", "--quiet", "--allow-empty", "--message", "A change"});
}

/// The JSON that a run has printed. Throws if it is none, or lacks what is asked for.
class JsonOutput {
 public:
  explicit JsonOutput(const ProcessResult& result) {
    auto parsed = llvm::json::parse(result.output);
    if (!parsed) {
      throw std::runtime_error(concat(llvm::toString(parsed.takeError()), '\n', result.errors));
    }
    value_ = std::move(*parsed);
  }

  /// By keys that dots separate.
  static const llvm::json::Value& at(const llvm::json::Value& start, std::string_view keys) {
    const llvm::json::Value* value = &start;
    for (const std::string_view key : split(keys, '.')) {
      value = value->getAsObject()->get(key);
      if (value == nullptr) throw std::runtime_error(concat("the JSON lacks ", keys));
    }
    return *value;
  }

  static std::string textOf(const llvm::json::Value& value) {
    return value.getAsString() ? value.getAsString()->str() : llvm::formatv("{0}", value).str();
  }

  std::string text(std::string_view keys) const { return textOf(at(value_, keys)); }
  const llvm::json::Array& array(std::string_view keys) const {
    return *at(value_, keys).getAsArray();
  }

  /// For each object of an array, the values of `fields` with spaces between them.
  std::vector<std::string> rows(std::string_view keys, const Arguments& fields) const {
    std::vector<std::string> rows;
    for (const llvm::json::Value& item : array(keys)) {
      Arguments cells;
      for (const std::string& field : fields) cells.push_back(textOf(at(item, field)));
      rows.push_back(join(cells, " "));
    }
    return rows;
  }

 private:
  llvm::json::Value value_ = nullptr;
};

/// Three layers in a repository. `core` must not reach `ui`, and core/old.cpp does so already.
class GitProject : public Project {
 public:
  static constexpr std::string_view kRules =
      "version: 1\nlayers: {core: core/**, ui: ui/**, util: util/**}\n"
      "rules:\n  - {name: core-not-ui, forbid: {from: core, to: ui}}\n";

  /// `more` adds or replaces files. Nothing is committed yet.
  explicit GitProject(const Files& more = {}, std::string_view folderName = "project")
      : Project(
            {{".gitignore", "/build/\n"},
             {"layerlint.yaml", std::string(kRules)},
             {"core/a.cpp", "#include \"util/log.h\"\nint a() { return 1; }\n"},
             {"core/b.cpp", "#include \"util/log.h\"\nint b() { return 2; }\n"},
             {"core/old.cpp", "// Draws by itself, as it always has.\n#include \"ui/window.h\"\n"},
             {"ui/window.h", "#pragma once\nstruct Window {};\n"},
             {"ui/menu.h", "#pragma once\nstruct Menu {};\n"},
             {"util/log.h", "#pragma once\nvoid log();\n"}},
            folderName) {
    for (const auto& [name, contents] : more) write(name, contents);
    for (const char* source : {"core/a.cpp", "core/b.cpp", "core/old.cpp"}) compile(source, "-I.");
  }

  std::string git(const Arguments& arguments) const { return runGit(*this, arguments); }
  void commit() const { commitEverything(*this); }

  /// Commits the files to `main`, and starts a branch.
  void branch() const {
    git({"init", "--quiet"});
    commit();
    git({"switch", "--quiet", "--create", "topic"});
  }

  void prepend(std::string_view name, std::string_view text) const {
    write(name, concat(text, read(name)));
  }

  /// Replaces each `old` in a file.
  void replace(std::string_view name, std::string_view old, std::string_view now) const {
    std::string text = read(name);
    for (std::size_t at = 0; (at = text.find(old, at)) != npos; at += now.size()) {
      text.replace(at, old.size(), now);
    }
    write(name, text);
  }

  ProcessResult since(Arguments arguments = {}) const {
    arguments.insert(arguments.end(), {"--since", "main"});
    return scan(std::move(arguments));
  }

  ProcessResult diff(Arguments arguments = {}) const {
    arguments.insert(arguments.begin(), {"diff", "main"});
    return scan(std::move(arguments));
  }

  JsonOutput diffAsJson(Arguments arguments = {}) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    return JsonOutput(diff(std::move(arguments)));
  }
};

/// Whether a run passed and found nothing.
inline testing::AssertionResult isClean(const ProcessResult& result) {
  if (result.exitCode == 0 && result.output.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << result.output << result.errors;
}

}  // namespace layerlint::test
