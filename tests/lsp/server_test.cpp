// The real server, as an editor sees it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <filesystem>

#include "lsp/editor.h"
#include "lsp/line_map.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

constexpr const char* kForbidden = "#include \"ui/window.h\"\n";
constexpr const char* kOnFirstLine = "0:9-0:22 core-not-ui";

class Lsp : public testing::Test {
 protected:
  Lsp() { fillLayered(project); }

  Project project;
};

std::string at(const Json& value, std::string_view path) {
  return textOf(member(value, path));
}

std::vector<std::string> titlesOf(const Json& actions) {
  std::vector<std::string> titles;
  for (const Json& action : *actions.getAsArray()) titles.push_back(at(action, "title"));
  return titles;
}

std::string applied(const Json& action, std::string text) {
  llvm::json::Array edits =
      *member(action, "edit.changes").getAsObject()->begin()->second.getAsArray();
  std::reverse(edits.begin(), edits.end());
  for (const Json& edit : edits) {
    const auto offset = [&](const Json& point) {
      return lsp::LineMap(text).offsetOf(
          {static_cast<std::uint32_t>(*member(point, "line").getAsInteger()),
           static_cast<std::uint32_t>(*member(point, "character").getAsInteger())});
    };
    const std::size_t start = offset(member(edit, "range.start"));
    text.replace(start, offset(member(edit, "range.end")) - start, at(edit, "newText"));
  }
  return text;
}

TEST_F(Lsp, MarksAnIncludeAsItIsTypedAndLeavesTheFileAlone) {
  Editor editor(project);
  EXPECT_THAT(marksOf(editor.start().open("core/a.cpp")), IsEmpty());
  const Json found = editor.edit("core/a.cpp", 1, 1, "#include \"util/dialog.h\"\n");
  ASSERT_THAT(marksOf(found), ElementsAre("1:9-1:24 core-not-ui"));
  EXPECT_EQ(at(found, "0.severity"), "1");
  EXPECT_EQ(at(found, "0.source"), "layerlint");
  EXPECT_EQ(at(found, "0.message"), "'core' must not reach 'ui': ends at ui/window.h");
  EXPECT_EQ(at(found, "0.relatedInformation.0.message"), "which includes ui/window.h");
  EXPECT_EQ(at(found, "0.relatedInformation.0.location.uri"), editor.uri("util/dialog.h"));
  EXPECT_EQ(spanOf(member(found, "0.relatedInformation.0.location.range")), "1:9-1:22");
  EXPECT_EQ(at(found, "0.relatedInformation.1.location.uri"), editor.uri("layerlint.yaml"));
  EXPECT_EQ(project.scan().exitCode, 0);
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 2, "")), IsEmpty());
  EXPECT_THAT(editor.shown, IsEmpty());
}

TEST_F(Lsp, AHeaderMarksItsOwnHopAndTheOpenFilesBehindItUntilItIsClosed) {
  Editor editor(project);
  editor.start().open("core/a.cpp");
  editor.open("util/log.h");
  editor.client.replaceLines(editor.uri("util/log.h"), 1, 1, kForbidden);
  editor.awaitMarks("core/a.cpp", {"0:9-0:21 core-not-ui"});
  const Json hop = editor.awaitMarks("util/log.h", {"1:9-1:22 core-not-ui"});
  EXPECT_THAT(at(hop, "0.message"), HasSubstr("a chain from core/a.cpp:1 runs through"));
  EXPECT_EQ(at(hop, "0.relatedInformation.0.location.uri"), editor.uri("core/a.cpp"));

  editor.client.notify("textDocument/didClose",
                       Object{{"textDocument", Object{{"uri", editor.uri("util/log.h")}}}});
  editor.awaitMarks("util/log.h", {});
  editor.awaitMarks("core/a.cpp", {});
}

TEST_F(Lsp, BothGuardsOfAClashAreMarkedAndPointAtEachOther) {
  project.write("util/one.h", "#ifndef SAME_H\n#define SAME_H\nint one();\n#endif\n");
  project.write("util/two.h", "#ifndef SAME_H\n#define SAME_H\nint two();\n#endif\n");
  Editor editor(project);
  editor.start();
  for (const auto& [name, other] :
       {std::pair("util/one.h", "util/two.h"), std::pair("util/two.h", "util/one.h")}) {
    const Json marks = editor.open(name);
    ASSERT_THAT(marksOf(marks), ElementsAre("0:8-0:14 guard-clash"));
    EXPECT_THAT(at(marks, "0.message"), testing::StartsWith("util/two.h and util/one.h have"));
    EXPECT_EQ(at(marks, "0.relatedInformation.0.location.uri"), editor.uri(other));
    EXPECT_EQ(at(marks, "0.relatedInformation.0.message"), "the other guard is here");
  }
}

TEST_F(Lsp, ChecksAFileThatWasNeverSavedAndIgnoresABufferThatIsNoFile) {
  Editor editor(project);
  EXPECT_THAT(marksOf(editor.start().open("core/new.cpp", kForbidden)), ElementsAre(kOnFirstLine));
  editor.client.open("untitled:Untitled-1", kForbidden);
  EXPECT_THAT(marksOf(editor.client.awaitDiagnostics("untitled:Untitled-1")), IsEmpty());
}

TEST_F(Lsp, AHeaderThatWasNeverSavedCanBeIncludedUntilItIsClosed) {
  Editor editor(project);
  EXPECT_THAT(marksOf(editor.start().open("core/a.cpp", "#include \"util/new.h\"\n")),
              ElementsAre("0:9-0:21 unresolved-include"));
  editor.client.open(editor.uri("util/new.h"), concat("#pragma once\n", kForbidden));
  editor.awaitMarks("core/a.cpp", {"0:9-0:21 core-not-ui"});
  editor.client.notify("textDocument/didClose",
                       Object{{"textDocument", Object{{"uri", editor.uri("util/new.h")}}}});
  editor.awaitMarks("core/a.cpp", {"0:9-0:21 unresolved-include"});
}

TEST_F(Lsp, AFileInAnotherEncodingCountsAsSaved) {
  project.write("core/a.cpp", concat(kForbidden, "// \xA9\n"));
  Editor editor(project, {"--no-scan"});
  editor.start().open("core/a.cpp", concat(kForbidden, "// ©\n"));
  editor.awaitMarks("core/a.cpp", {kOnFirstLine});
}

TEST_F(Lsp, EachOfTwoBuffersOfOneFileKeepsItsOwnPlaces) {
  std::filesystem::create_directory_symlink("core", project.path("link"));
  Editor editor(project);
  editor.start().open("link/a.cpp", kForbidden);
  editor.open("core/a.cpp", concat("\n\n", kForbidden));
  editor.client.notify("textDocument/didSave",
                       Object{{"textDocument", Object{{"uri", editor.uri("link/a.cpp")}}}});
  editor.awaitMarks("link/a.cpp", {kOnFirstLine});
}

TEST_F(Lsp, AnActionLeavesAByteOrderMarkInFront) {
  const std::string text = concat("\xEF\xBB\xBF", kForbidden);
  Editor editor(project);
  editor.start().open("core/a.cpp", text);
  const Json actions = editor.ask("codeAction", "core/a.cpp", 0);
  EXPECT_EQ(applied(member(actions, "0"), text), "\xEF\xBB\xBF");
  EXPECT_THAT(applied(member(actions, "1"), text),
              testing::StartsWith("\xEF\xBB\xBF// layerlint: allow"));
}

TEST_F(Lsp, CountsColumnsInUtf16WithoutTheByteOrderMark) {
  const std::string text = "/* é😀 */ #include \"ui/😀.h\"\n";
  project.write("ui/😀.h", "#pragma once\n");
  project.write("core/a.cpp", "\xEF\xBB\xBF" + text);
  Editor editor(project);
  EXPECT_THAT(marksOf(editor.start().open("core/a.cpp", text)),
              ElementsAre("0:19-0:28 core-not-ui"));
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 1, "int a;")),
              ElementsAre("0:19-0:28 core-not-ui"));
  // A client that does show the mark counts it too.
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 0, 0, "\xEF\xBB\xBF")),
              ElementsAre("0:20-0:29 core-not-ui"));
}

TEST(LspUris, ComeBackAsTheClientSpellsThemThroughASymlink) {
  Project project({}, "real one");
  fillLayered(project);
  std::filesystem::create_directory_symlink(project.root(), project.path("../my café"));
  Editor editor(project);
  const std::string root = editor.uri("..") + "/my%20caf%c3%a9";
  editor.client.initialize(root);
  editor.client.open(root + "/core/%61.cpp", "#include \"util/dialog.h\"\n");
  const Json found = editor.client.awaitDiagnostics(root + "/core/%61.cpp");
  EXPECT_EQ(at(found, "0.relatedInformation.0.location.uri"), root + "/util/dialog.h");
}

TEST_F(Lsp, FindsAProjectBelowTheWorkspaceByItsOpenFiles) {
  Editor editor(project);
  editor.client.initialize(editor.uri(".."));
  EXPECT_THAT(marksOf(editor.open("core/a.cpp", kForbidden)), ElementsAre(kOnFirstLine));
  editor.shown.clear();
  editor.client.notify("textDocument/didClose",
                       Object{{"textDocument", Object{{"uri", editor.uri("core/a.cpp")}}}});
  editor.awaitMarks("core/a.cpp", {});
  EXPECT_THAT(editor.shown, IsEmpty());

  project.write("../second/layerlint.yaml", "version: 1\n");
  editor.open("core/a.cpp");
  editor.open("../second/b.cpp", "");
  EXPECT_THAT(editor.shown, ElementsAre(HasSubstr("second' are not checked")));
}

TEST_F(Lsp, AgreesWithTheCommandLineOnBaselineAndOptions) {
  project.write("core/a.cpp", kForbidden);
  std::filesystem::rename(project.path("build"), project.path("out"));
  ASSERT_EQ(project.scan({"baseline", "-p", "out", "--baseline", "known.json"}).exitCode, 0);
  project.write("core/a.cpp", concat(kForbidden, "#include \"util/dialog.h\"\n"));
  const Arguments options = {"-p",        "out", "--baseline",      "known.json",
                             "--doxygen", "off", "--warnings-only", "--absolute-paths"};
  Editor editor(project, options);
  const Json found = editor.start().open("core/a.cpp");
  ASSERT_THAT(marksOf(found), ElementsAre("1:9-1:24 core-not-ui"));
  EXPECT_EQ(at(found, "0.severity"), "2");
  EXPECT_THAT(project.run(options).output,
              testing::StartsWith(concat(project.path("core/a.cpp"), ":2:10: warning: ",
                                         at(found, "0.message"), " [core-not-ui]\n")));
}

TEST_F(Lsp, HoverGivesTheFileItsLayersAndItsWeight) {
  Editor editor(project);
  editor.start().open("core/a.cpp", concat(kForbidden, "#include \"nowhere.h\"\nint a;\n"));
  const Json hover = editor.ask("hover", "core/a.cpp", 0);
  EXPECT_EQ(at(hover, "contents.value"),
            "ui/window.h\nLayers: ui\nBrings 2 headers with itself, 2 of the project's");
  EXPECT_EQ(spanOf(member(hover, "range")), "0:9-0:22");
  EXPECT_EQ(at(editor.ask("hover", "core/a.cpp", 1), "contents.value"),
            "<nowhere.h> is not found\nLayers: none");
  EXPECT_EQ(textOf(editor.ask("hover", "core/a.cpp", 2)), "null");
}

TEST_F(Lsp, EachActionTakesTheMarkAwayAndKeepsTheRest) {
  const std::string text = "int a;\r\n  #include \"ui/window.h\"  // why\r\nint b;\r\n";
  Editor editor(project);
  editor.start().open("core/a.cpp", text);
  EXPECT_THAT(titlesOf(editor.ask("codeAction", "core/a.cpp", 0)), IsEmpty());
  EXPECT_THAT(titlesOf(editor.ask("codeAction", "core/a.cpp", 1,
                                  Object{{"only", llvm::json::Array{"source"}}})),
              IsEmpty());
  const Json actions = editor.ask("codeAction", "core/a.cpp", 1);
  ASSERT_THAT(titlesOf(actions),
              ElementsAre("Remove this include", "Allow 'core-not-ui' here, with a comment"));
  EXPECT_EQ(applied(member(actions, "0"), text), "int a;\r\nint b;\r\n");
  const std::string allowed = applied(member(actions, "1"), text);
  EXPECT_EQ(allowed,
            "int a;\r\n  // layerlint: allow core-not-ui -- TODO: give the reason\r\n"
            "  #include \"ui/window.h\"  // why\r\nint b;\r\n");
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 0, 9, allowed)), IsEmpty());
}

TEST_F(Lsp, OffersTheFixOfABuiltInCheckFirst) {
  project.write("layerlint.yaml", "version: 1\nchecks: {duplicate-include: warning}\n");
  Editor editor(project);
  const std::string once = "#include \"util/log.h\"\n";
  editor.start().open("core/a.cpp", once + once);
  const Json removals = editor.ask("codeAction", "core/a.cpp", 1);
  EXPECT_THAT(titlesOf(removals), ElementsAre(HasSubstr("Remove"), HasSubstr("Allow")));
  EXPECT_EQ(applied(member(removals, "0"), once + once), once);
  editor.edit("core/a.cpp", 0, 9, once);

  const std::string bare = "struct Log {};\r\nstruct Entry {};";
  EXPECT_THAT(marksOf(editor.open("util/log.h", bare)), ElementsAre(HasSubstr("missing-guard")));
  const Json guards = editor.ask("codeAction", "util/log.h", 0);
  EXPECT_EQ(at(guards, "0.isPreferred"), "true");
  const std::string guarded = applied(member(guards, "0"), bare);
  EXPECT_THAT(guarded,
              testing::AllOf(testing::StartsWith("#pragma once\r\n"), testing::EndsWith(bare)));
  EXPECT_THAT(marksOf(editor.edit("util/log.h", 0, 9, guarded)), IsEmpty());
  EXPECT_THAT(marksOf(editor.edit("util/log.h", 0, 9, applied(member(guards, "1"), bare))),
              IsEmpty());
}

TEST_F(Lsp, AFixThatIsNotProvedIsDisabledWithTheReason) {
  project.write("util/twice.h", "int f();\n");
  project.write("util/log.h", "#pragma once\n#include \"twice.h\"\n");
  project.write("core/a.cpp", "#include \"util/log.h\"\n#include \"util/twice.h\"\n");
  Editor plain(project);
  plain.start().open("util/twice.h");
  EXPECT_THAT(titlesOf(plain.ask("codeAction", "util/twice.h", 0)),
              ElementsAre(HasSubstr("Allow")));

  Editor editor(project);
  Object actionSupport{{"codeActionLiteralSupport", Object{}}, {"disabledSupport", true}};
  editor.client.initialize(
      editor.uri("."),
      Object{{"capabilities",
              Object{{"textDocument", Object{{"codeAction", std::move(actionSupport)}}}}}});
  editor.open("util/twice.h");
  const Json refused = editor.ask("codeAction", "util/twice.h", 0);
  EXPECT_EQ(at(refused, "0.disabled.reason"), "core/a.cpp reads it more than once");
  EXPECT_EQ(member(refused, "0.edit"), Json(nullptr));

  // The proof is of the unsaved text.
  editor.open("core/a.cpp", "#include \"util/log.h\"\n");
  EXPECT_EQ(at(editor.ask("codeAction", "util/twice.h", 0), "0.isPreferred"), "true");
}

TEST_F(Lsp, AnEditDoesNotWaitForAProof) {
  Editor editor(project);
  editor.start().open("util/log.h", "struct Log {};\n");
  const std::string document = concat(R"("textDocument":{"uri":")", editor.uri("util/log.h"), '"');
  editor.client.sendBytes(
      lsp::framed(concat(R"({"jsonrpc":"2.0","id":"slow","method":"textDocument/codeAction",)",
                         R"("params":{)", document, R"(},"position":{"line":0,"character":0}}})")) +
      lsp::framed(concat(R"({"jsonrpc":"2.0","method":"textDocument/didChange","params":{)",
                         document, R"(,"version":9},"contentChanges":[{"text":""}]}})")));
  const Json answer =
      editor.client.await([](const Json& message) { return at(message, "id") == "slow"; });
  EXPECT_EQ(at(answer, "error.code"), "-32801");
  editor.awaitMarks("util/log.h", {});
}

TEST_F(Lsp, RemovingAnIncludeLeavesNoHalfOfAnything) {
  Editor editor(project);
  editor.start().open("core/a.cpp");
  const auto without = [&](const std::string& text, int line) {
    editor.edit("core/a.cpp", 0, 9, text);
    return applied(member(editor.ask("codeAction", "core/a.cpp", line), "0"), text);
  };
  EXPECT_EQ(without("#include \"ui/window.h\"", 0), "");
  EXPECT_EQ(without("#include \\\n  \"ui/window.h\"\nint a;\n", 1), "int a;\n");
  EXPECT_EQ(without("#include \"ui/window.h\" /* one\ntwo */\n", 0), " /* one\ntwo */\n");
  EXPECT_EQ(without("/* one\ntwo */ #include \"ui/window.h\"\n", 1), "/* one\ntwo */ \n");
  EXPECT_EQ(
      without("// mine\n// layerlint: allow include-cycle -- old\n#include \"ui/window.h\"\n", 2),
      "// mine\n");
}

TEST_F(Lsp, MistakesInTheRulesAreMarkedThereAndTheLastGoodRulesStay) {
  Editor editor(project);
  editor.start().open("core/a.cpp", kForbidden);
  editor.open("layerlint.yaml");
  const Json typo = editor.edit("layerlint.yaml", 1, 2, "layres:\n");
  EXPECT_EQ(at(typo, "0.range.start.line"), "1");
  EXPECT_THAT(at(typo, "0.message"), HasSubstr("did you mean 'layers'"));
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 1, "\n")), ElementsAre(kOnFirstLine));

  // Only the graph shows this one.
  const Json empty =
      editor.edit("layerlint.yaml", 1, 4, "layers:\n  core: core/**\n  ui: gui/**\n");
  EXPECT_EQ(at(empty, "0.range.start.line"), "3");
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 1, "\n")), ElementsAre(kOnFirstLine));

  EXPECT_THAT(marksOf(editor.edit("layerlint.yaml", 3, 6, "")), IsEmpty());
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 1, "\n")), IsEmpty());
  EXPECT_THAT(editor.shown, IsEmpty());
}

TEST_F(Lsp, ALayerThatLosesItsLastFileStopsNoOtherRule) {
  project.write("extra/x.h", "#pragma once\n");
  project.write("layerlint.yaml",
                "version: 1\nlayers: {extra: extra/**}\n"
                "rules: [{name: core-not-ui, forbid: {from: core/**, to: ui/**}}]\n");
  Editor editor(project);
  editor.start().open("core/a.cpp", kForbidden);
  project.remove("extra/x.h");
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 1, 1, "\n")), ElementsAre(kOnFirstLine));
  EXPECT_THAT(at(editor.open("layerlint.yaml"), "0.message"), HasSubstr("matches no file"));
  EXPECT_THAT(editor.shown, IsEmpty());
}

TEST_F(Lsp, FollowsFilesCommandsAndRulesOnDiskWithoutBeingTold) {
  Editor editor(project);
  editor.start().open("core/a.cpp");
  project.write("util/log.h", concat("#pragma once\n#ifdef SCREEN\n", kForbidden, "#endif\n"));
  EXPECT_EQ(at(editor.awaitMarks("core/a.cpp", {"0:9-0:21 core-not-ui"}), "0.severity"), "2");
  project.compile("core/a.cpp", "-I. -DSCREEN");
  EXPECT_EQ(at(editor.awaitMarks("core/a.cpp", {"0:9-0:21 core-not-ui"}), "0.severity"), "1");
  project.write("layerlint.yaml", "version: 1\nrulez: []\n");
  editor.awaitMarks("layerlint.yaml", {"1:0-1:9 null"});
  project.write("layerlint.yaml", "version: 1\n");
  editor.awaitMarks("layerlint.yaml", {});
  editor.awaitMarks("core/a.cpp", {});
}

TEST(LspWithoutAProject, SaysOnceWhatIsMissingAndStartsWhenItComes) {
  Project project(Files{{"core/a.cpp", kForbidden}});
  Editor editor(project);
  editor.start().open("core/a.cpp");
  editor.edit("core/a.cpp", 1, 1, "\n");
  EXPECT_THAT(editor.shown, ElementsAre(HasSubstr("no layerlint.yaml")));
  project.write("layerlint.yaml", kLayerRules);
  editor.edit("core/a.cpp", 1, 1, "\n");
  editor.edit("core/a.cpp", 1, 1, "\n");
  EXPECT_THAT(editor.shown, ElementsAre(testing::_, HasSubstr("no compile_commands.json")));
  fillLayered(project);
  editor.awaitMarks("core/a.cpp", {kOnFirstLine});
}

constexpr const char* kHiddenFromDoxygen = "/// \\cond\n#include \"util/log.h\"\n/// \\endcond\n";

TEST_F(Lsp, AddsDoxygensFindingsForSavedFilesOnly) {
  // The buffer is the saved file, although its line ends are not.
  project.write("core/a.cpp", "/// \\cond\r\n#include \"util/log.h\"\r\n/// \\endcond\r\n");
  ASSERT_THAT(project.run().output, HasSubstr("[doxygen-missed]"));
  Editor editor(project, {});
  editor.start().client.open(editor.uri("core/a.cpp"), kHiddenFromDoxygen);
  editor.awaitMarks("core/a.cpp", {"1:9-1:21 doxygen-missed"});
  const std::string mended = "#include \"util/log.h\"\n";
  EXPECT_THAT(marksOf(editor.edit("core/a.cpp", 0, 3, mended)), IsEmpty());

  // What Doxygen said of the old text must not be held against the new, even for a moment.
  project.write("core/a.cpp", mended);
  editor.client.notify("textDocument/didSave",
                       Object{{"textDocument", Object{{"uri", editor.uri("core/a.cpp")}}}});
  EXPECT_THAT(marksOf(editor.client.awaitDiagnostics(editor.uri("core/a.cpp"))), IsEmpty());

  project.write("core/a.cpp", kHiddenFromDoxygen);
  editor.client.replaceLines(editor.uri("core/a.cpp"), 0, 1, kHiddenFromDoxygen);
  editor.awaitMarks("core/a.cpp", {"1:9-1:21 doxygen-missed"});
}

TEST_F(Lsp, AddsTheChecksThatNeedAParseLaterAndForSavedTextOnly) {
  project.write("layerlint.yaml", "version: 1\nchecks: {using-namespace: warning}\n");
  project.write("util/log.h",
                "#pragma once\nnamespace a {}\nusing namespace a;\n"
                "// layerlint: allow using-namespace -- idle\nint f();\n");
  Editor editor(project);
  editor.start().client.open(editor.uri("util/log.h"), project.read("util/log.h"));
  const Json found = editor.client.await(
      [](const Json& message) { return !member(message, "params.diagnostics.0").getAsNull(); });
  EXPECT_THAT(
      marksOf(member(found, "params.diagnostics")),
      ElementsAre(MatchesRegex("2:.* using-namespace"), MatchesRegex("3:.* unused-exception")));
  EXPECT_THAT(marksOf(editor.edit("util/log.h", 1, 1, "\n")), IsEmpty());
  EXPECT_THAT(marksOf(editor.edit("util/log.h", 1, 2, "")), testing::SizeIs(2));
}

TEST_F(Lsp, NeitherTypingNorLeavingWaitsForDoxygen) {
  project.write("../bin/doxygen", "#!/bin/sh\nexec sleep 1000\n");
  chmod(project.path("../bin/doxygen").c_str(), S_IRWXU);
  LspClient client({"env", concat("PATH=", project.path("../bin"), ':', std::getenv("PATH")),
                    buildPath("bin/layerlint"), "lsp"},
                   project.root());
  const std::string uri = lsp::uriNear({}, project.path("core/a.cpp"));
  client.initialize(lsp::uriNear({}, project.root()));
  client.open(uri, kForbidden);
  EXPECT_THAT(marksOf(client.awaitDiagnostics(uri)), ElementsAre(kOnFirstLine));
  client.replaceLines(uri, 0, 1, "");
  EXPECT_THAT(marksOf(client.awaitDiagnostics(uri)), IsEmpty());
  client.request("shutdown");
  client.notify("exit");
  EXPECT_EQ(client.awaitExit(), 0);
}

TEST_F(Lsp, GoesOnWithTheScanWhenDoxygenFails) {
  Editor editor(project, {"--doxygen", "no-such-output"});
  editor.start().client.await([&](const Json&) { return !editor.shown.empty(); });
  EXPECT_THAT(marksOf(editor.open("core/a.cpp", kForbidden)), ElementsAre(kOnFirstLine));
  EXPECT_THAT(editor.shown, ElementsAre(HasSubstr("checking without Doxygen")));
}

}  // namespace
}  // namespace layerlint::test
