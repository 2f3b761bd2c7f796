#include "lsp/editor.h"

#include <gmock/gmock.h>

#include "lsp/line_map.h"
#include "untangle/tangled_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kUnusedIsOn = "checks: {unused-include: warning}\n";

void startWithLiterals(Editor& editor) {
  const Json capabilities = llvm::cantFail(llvm::json::parse(R"({
    "workspace": {"workspaceEdit": {"documentChanges": true}},
    "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}
  })"));
  editor.client.initialize(editor.uri("."), Object{{"capabilities", capabilities}});
}

std::string hoverOn(Editor& editor, std::string_view name, int line) {
  return textOf(member(editor.ask("hover", name, line), "contents.value"));
}

/// The preferred action on a line, once it is proved.
Json provedAction(Editor& editor, std::string_view name, int line) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Json actions = editor.ask("codeAction", name, line);
    for (const Json& action : *actions.getAsArray()) {
      if (member(action, "isPreferred") == Json(true)) return action;
    }
  }
  return nullptr;
}

/// Applies a versioned WorkspaceEdit to the files.
void applyTo(const Project& project, const Json& edit) {
  const auto pointAt = [](const Json& point) {
    return lsp::Point{static_cast<std::uint32_t>(*member(point, "line").getAsInteger()),
                      static_cast<std::uint32_t>(*member(point, "character").getAsInteger())};
  };
  for (const Json& change : *member(edit, "documentChanges").getAsArray()) {
    const std::string path = lsp::pathOfUri(textOf(member(change, "textDocument.uri")));
    const std::string name(pathFrom(project.root(), path));
    const std::string before = project.read(name);
    const lsp::LineMap lines(before);
    std::string after = before;
    for (const Json& one : llvm::reverse(*member(change, "edits").getAsArray())) {
      const std::size_t begin = lines.offsetOf(pointAt(member(one, "range.start")));
      const std::size_t end = lines.offsetOf(pointAt(member(one, "range.end")));
      after.replace(begin, end - begin, textOf(member(one, "newText")));
    }
    project.write(name, after);
  }
}

TEST(EditorSymbols, AnUnusedIncludeIsFadedAndHoverListsUses) {
  const TangledProject project(withWindow(
      {{"core/idle.cpp", ""},
       {"app/a.cpp", kWindow + "#include \"util/log.h\"\nPoint at;\nvoid a() { show(); }\n"},
       {"util/log.h", "void note();\n"}}));
  project.setRule(kCoreNotUi, kUnusedIsOn);
  Editor editor(project);
  startWithLiterals(editor);
  editor.client.open(editor.uri("app/a.cpp"), project.read("app/a.cpp"));
  const Json diagnostics = editor.awaitMarks("app/a.cpp", {"1:9-1:21 unused-include"});
  EXPECT_EQ(textOf(member(diagnostics, "0.tags")), "[1]");
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 0), HasSubstr("\nUsed for: show\nAlso brings: Point"));
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 1), HasSubstr("\nUnused: "));

  applyTo(project, member(provedAction(editor, "app/a.cpp", 1), "edit"));
  EXPECT_EQ(project.read("app/a.cpp"), kWindow + "Point at;\nvoid a() { show(); }\n");

  // What was true of the saved text is not shown for another.
  editor.client.replaceLines(editor.uri("app/a.cpp"), 3, 4, "void a() { note(); }\n");
  editor.awaitMarks("app/a.cpp", {});
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 1), Not(HasSubstr("Unused")));
}

TEST(EditorSymbols, FindingsAndHoverFollowUnsavedEdits) {
  const TangledProject project(withWindow(
      {{"core/idle.cpp", ""},
       {"app/a.cpp", kWindow + "#include \"util/log.h\"\nPoint at;\nvoid a() { show(); }\n"},
       {"util/log.h", "void note();\n"}}));
  project.setRule(kCoreNotUi, "checks: {unused-include: warning, missing-include: warning}\n");
  Editor editor(project);
  startWithLiterals(editor);
  editor.client.open(editor.uri("app/a.cpp"), project.read("app/a.cpp"));
  editor.awaitMarks("app/a.cpp", {"1:9-1:21 unused-include", "2:0-2:5 missing-include"});

  const Json diagnostics = editor.edit("app/a.cpp", 0, 0, "// A note.\n\n");
  EXPECT_THAT(marksOf(diagnostics),
              ElementsAre("3:9-3:21 unused-include", "4:0-4:5 missing-include"));
  EXPECT_EQ(textOf(member(diagnostics, "0.tags")), "[1]");
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 2), HasSubstr("\nUsed for: show\n"));
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 3), HasSubstr("\nUnused: "));
  const Json removal = member(provedAction(editor, "app/a.cpp", 3), "edit.documentChanges.0.edits");
  EXPECT_EQ(spanOf(member(removal, "0.range")), "3:0-4:0");

  EXPECT_THAT(marksOf(editor.edit("app/a.cpp", 6, 6, "void b() { note(); }\n")),
              ElementsAre("4:0-4:5 missing-include"));
  EXPECT_THAT(marksOf(editor.edit("app/a.cpp", 6, 7, "void b() {}\n")), testing::SizeIs(2));
  EXPECT_THAT(marksOf(editor.edit("app/a.cpp", 1, 2, "#include \"geo/point.h\"\n")),
              ElementsAre("3:9-3:21 unused-include"));
  EXPECT_THAT(marksOf(editor.edit("app/a.cpp", 3, 3, "// layerlint: allow unused-include -- x\n")),
              testing::IsEmpty());
}

TEST(EditorSymbols, HoverNamesAClassWithoutItsMembers) {
  const TangledProject project(
      withWindow({{"core/idle.cpp", ""},
                  {"app/a.cpp", "#include \"geo/point.h\"\n" + kWindow +
                                    "int x(Point at) { return at.x; }\n"}}));
  project.setRule(kCoreNotUi, kUnusedIsOn);
  Editor editor(project);
  editor.start().client.open(editor.uri("app/a.cpp"), project.read("app/a.cpp"));
  editor.awaitMarks("app/a.cpp", {"1:9-1:22 unused-include"});
  EXPECT_THAT(hoverOn(editor, "app/a.cpp", 0), testing::EndsWith("\nUsed for: Point"));
}

TEST(EditorSymbols, ARemedyEditsEveryFileThatItMust) {
  const TangledProject project(
      withWindow({{"core/focus.h", kWindow + "Window* focused();\n"},
                  {"core/sneaky.cpp", "void show();\nvoid sneak() { show(); }\n"},
                  {"ui/window.cpp", "void show() {}\n"},
                  {"app/main.cpp",
                   "#include \"core/focus.h\"\r\nint x() { return focused()->at.x; }\r\n"}}),
      concat(kCoreNotUi, ", symbols: true"));
  Editor editor(project);
  startWithLiterals(editor);
  editor.client.open(editor.uri("core/sneaky.cpp"), project.read("core/sneaky.cpp"));
  editor.awaitMarks("core/sneaky.cpp", {"1:15-1:24 r"});
  EXPECT_EQ(member(editor.open("core/focus.h"), "0.tags"), Json(nullptr));
  EXPECT_THAT(hoverOn(editor, "core/focus.h", 1), HasSubstr("\nFor r: Forward-declare Window"));

  const Json action = provedAction(editor, "core/focus.h", 1);
  EXPECT_EQ(textOf(member(action, "title")),
            "Forward-declare Window in place of this include (also edits 1 other file)");
  EXPECT_EQ(textOf(member(action, "diagnostics.0.code")), "r");
  applyTo(project, member(action, "edit"));
  EXPECT_THAT(project.read("core/focus.h"), Not(HasSubstr("#include")));
  EXPECT_THAT(project.read("app/main.cpp"), HasSubstr("#include \"ui/window.h\"\r\n"));
  project.tool({"g++", "-I.", "-fsyntax-only", "app/main.cpp"});
}

}  // namespace
}  // namespace layerlint::test
