#include <set>

#include "diff/git_project.h"
#include "support/cmake_project.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

std::string affectedIn(const Project& project, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), {"affected", "--since", "main"});
  const ProcessResult result = project.run(arguments);
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  return result.output;
}

constexpr std::string_view kAll = "core/a.cpp\ncore/b.cpp\ncore/old.cpp\n";

TEST(Affected, ListsTheReadersOfEachKindOfChange) {
  const GitProject project(Files{
      {"core/b.cpp", "#include \"build/made.h\"\n#ifdef NEVER\n#include \"ui/window.h\"\n#endif\n"},
      {"core/a.cpp", "#include \"util/log.h\"\nINCBIN(help, \"help.md\");  // See design.md.\n"},
      {"core/old.cpp", "#include \"ui/window.h\"\nasm(\".incbin \\\"logo.png\\\"\");\n"},
      {"core/util/log.h", "#pragma once\n"},
      {"build/made.h", ""},
      {"CMakeLists.txt", "file(READ VERSION a)\nfile(READ .abi b)\nfile(READ opcodes.md c)\n"}});
  project.branch();
  EXPECT_EQ(affectedIn(project), "");
  const std::pair<const char*, std::string_view> cases[] = {
      {"core/a.cpp", "core/a.cpp\n"},
      {"ui/window.h", "core/old.cpp\n"},
      {"ui/menu.h", ""},
      {"core/ui/window.h", "core/old.cpp\n"},
      {"design.md", ""},
      {"help.md", "core/a.cpp\n"},
      {"opcodes.md", "core/b.cpp\n"},
      {".abi", kAll},
      {"layerlint.yaml", ""},
      {".github/workflows/ci.yml", ""},
      {"api.proto", "core/b.cpp\n"},
      {"logo.png", "core/b.cpp\ncore/old.cpp\n"},
      {"VERSION", kAll},
      {"CMakeLists.txt", kAll},
      {"cmake/flags.cmake", kAll},
      {"config.h.in", kAll}};
  for (const auto& [name, expected] : cases) {
    project.write(name, name == std::string_view("layerlint.yaml") ? "version: 1\n" : "\n");
    EXPECT_EQ(affectedIn(project), expected) << name;
    project.git({"checkout", "."});
    project.git({"clean", "--force", "-d"});
  }
  project.remove("core/util/log.h");
  EXPECT_EQ(affectedIn(project, {"-z", "--absolute-paths"}), project.path("core/a.cpp") + '\0')
      << "the header that it hid is read now";
}

TEST(Affected, RefusesWhatItCannotKnow) {
  const GitProject project;
  project.branch();
  const ProcessResult targets = project.run({"affected", "--since", "main", "--targets"});
  EXPECT_EQ(targets.exitCode, 2);
  EXPECT_THAT(targets.errors, HasSubstr("layerlint_add_target"));
  project.write("core/b.cpp", "#if\n");
  const ProcessResult broken = project.run({"affected", "--since", "main"});
  EXPECT_EQ(broken.exitCode, 2);
  EXPECT_EQ(broken.output, "");
}

TEST(Affected, IsWhatNinjaRebuilds) {
  const CMakeProject project({{".gitignore", "/build/\n"},
                              {"layerlint.yaml", "version: 1\n"},
                              {"base.h", "#pragma once\nint base();\n"},
                              {"base.cpp", "#include \"base.h\"\n"},
                              {"net.h", "#pragma once\n"},
                              {"net.cpp", "#include \"base.h\"\n#include \"net.h\"\n"},
                              {"app.cpp", "#include \"net.h\"\nint main() {}\n"},
                              {"tool.cpp", "int main() {}\n"}});
  project.describe(
      "add_library(base base.cpp)\nadd_library(net net.cpp)\ntarget_link_libraries(net PRIVATE "
      "base)\n"
      "add_executable(app app.cpp)\ntarget_link_libraries(app net)\nadd_executable(tool tool.cpp)\n"
      "layerlint_add_target(layers RULES layerlint.yaml)\n");
  project.configure();
  project.tool({"ninja", "-C", "build", "app", "tool"});
  runGit(project, {"init", "--quiet"});
  commitEverything(project);
  const std::pair<const char*, const char*> cases[] = {
      {"net.h", "app\nnet\n"}, {"base.cpp", "app\nbase\nnet\n"}, {"tool.cpp", "tool\n"}};
  for (const auto& [name, targets] : cases) {
    project.write(name, project.read(name) + "\n");
    // Ninja goes by file times, which may tick coarsely.
    project.tool({"touch", "--date=tomorrow", name});
    const std::string plan = project.tool({"ninja", "-C", "build", "-n", "app", "tool"}).output;
    std::set<std::string> rebuilt;
    for (const std::string_view line : split(plan, '\n')) {
      if (!line.ends_with(".cpp.o")) continue;
      rebuilt.insert(
          concat(line.substr(line.rfind('/') + 1, line.size() - line.rfind('/') - 3), '\n'));
    }
    EXPECT_EQ(affectedIn(project), join({rebuilt.begin(), rebuilt.end()}, ""));
    EXPECT_EQ(affectedIn(project, {"--targets"}), targets);
    runGit(project, {"checkout", name});
    project.tool({"touch", "--date=2001-01-01", name});
  }
}

}  // namespace
}  // namespace layerlint::test
