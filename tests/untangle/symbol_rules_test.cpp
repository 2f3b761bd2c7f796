#include <gmock/gmock.h>

#include "untangle/tangled_project.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string withSymbols(std::string_view rule) {
  return concat(rule, ", symbols: true");
}

const Files kSneaky = {{"core/a.cpp",
                        "void show();\nextern int width;\nint a() {\n  show();\n"
                        "  return width;\n}\n"},
                       {"ui/window.cpp", "void show() {}\nint width;\n"}};

/// "core/a.cpp:4" for each error, with spaces between.
std::string errorsIn(const Project& project, const Arguments& arguments = {}) {
  const ProcessResult result = project.scan(arguments);
  std::vector<std::string> places;
  for (const std::string_view line : split(result.output, '\n')) {
    if (line.find(": error: ") == npos) continue;
    places.emplace_back(line.substr(0, line.find(':', line.find(':') + 1)));
  }
  EXPECT_EQ(result.exitCode, places.empty() ? 0 : 1) << result.output << result.errors;
  return join(places, " ");
}

TEST(SymbolRules, EveryKindSeesAUseThatNoIncludeShows) {
  const TangledProject project(kSneaky);
  EXPECT_EQ(errorsIn(project), "");
  for (const char* rule : {"forbid: {from: core/**, to: ui/**}", "order: [ui/**, core/**]",
                           "independent: [ui/**, core/**]", "allow: {from: core/**, to: []}",
                           "forbid: {from: '{a}/**', to: '{b}/**'}"}) {
    project.setRule(withSymbols(rule));
    EXPECT_EQ(errorsIn(project), "core/a.cpp:4 core/a.cpp:5") << rule;
  }
  for (const char* rule : {"order: [core/**, ui/**]", "allow: {from: core/**, to: [ui/**]}"}) {
    project.setRule(withSymbols(rule));
    EXPECT_EQ(errorsIn(project), "") << rule;
  }
  project.setRule(withSymbols("private: {files: ui/**, visible-to: []}"));
  EXPECT_THAT(project.scan().errors, HasSubstr("'symbols' goes with 'forbid'"));
}

TEST(SymbolRules, NearMissesStaySilent) {
  const TangledProject project(
      {{"core/a.cpp",
        "void show(int);\nvoid stub();\nvoid declaredOnly();\nstatic void local() {}\n"
        "void show(double);\nvoid a() { show(1); stub(); local(); }\n"},
       {"core/b.cpp", "void show(int) {}\n"},
       {"test/stub.cpp", "void stub() {}\n"},
       {"ui/window.cpp",
        "void show(double) {}\nvoid stub() {}\nvoid declaredOnly() {}\nvoid local() {}\n"}},
      withSymbols(kCoreNotUi));
  EXPECT_EQ(errorsIn(project), "");
}

TEST(SymbolRules, TheCompilersOwnCallsCountAndVirtualOnesDoNot) {
  const std::string api = "#include \"api/widget.h\"\n";
  const TangledProject project(
      {{"api/widget.h", "struct Widget { Widget(); virtual ~Widget(); virtual void draw(); };\n"},
       {"ui/widget.cpp",
        api + "Widget::Widget() {}\nWidget::~Widget() {}\nvoid Widget::draw() {}\n"},
       {"core/virtual.cpp", api + "void a(Widget* widget) { widget->draw(); delete widget; }\n"},
       {"core/direct.cpp", api + "void b(Widget* widget) { widget->Widget::draw(); }\n"},
       {"core/derived.cpp", api + "struct Button : Widget {};\n"},
       {"core/member.cpp", api + "struct Form { Widget field; };\nvoid c() { Form form; }\n"}},
      withSymbols(kCoreNotUi));
  EXPECT_EQ(errorsIn(project),
            "core/derived.cpp:2 core/direct.cpp:2 core/member.cpp:3 core/member.cpp:3");
}

TEST(SymbolRules, AReportedIncludeCoversOnlyWhatItDeclares) {
  const TangledProject project(
      withWindow({{"core/a.cpp", kWindow + "void hide();\nvoid a() {\n  show();\n  hide();\n}\n"},
                  {"ui/window.cpp", "void show() {}\nvoid hide() {}\n"}}),
      withSymbols(kCoreNotUi));
  EXPECT_EQ(errorsIn(project), "core/a.cpp:1 core/a.cpp:5");
  project.setRule(withSymbols("forbid: {from: core/**, to: ui/**, unless-through: ui/window.h}"));
  EXPECT_EQ(errorsIn(project), "core/a.cpp:5");
}

TEST(SymbolRules, AHeaderInNoSetPassesItsUsesOn) {
  const TangledProject project({{"core/a.cpp", "#include \"util/log.h\"\n"},
                                {"util/log.h", "void show();\ninline void note() { show(); }\n"},
                                {"util/other.cpp", "void show();\nvoid other() { show(); }\n"},
                                {"ui/window.cpp", "void show() {}\n"}},
                               withSymbols(kCoreNotUi));
  EXPECT_EQ(errorsIn(project), "util/log.h:3");
  project.setRule(withSymbols("forbid: {from: core/**, to: ui/**, direct: true}"));
  EXPECT_EQ(errorsIn(project), "");
}

TEST(SymbolRules, ExcludedAndUnselectedSourcesStillDefine) {
  const TangledProject project(kSneaky);
  project.setRule(withSymbols(kCoreNotUi), "exclude: [ui/**]\n");
  EXPECT_EQ(errorsIn(project), "core/a.cpp:4 core/a.cpp:5");
  project.setRule(withSymbols(kCoreNotUi));
  EXPECT_EQ(errorsIn(project, {"core/a.cpp", "--no-cache"}), "core/a.cpp:4 core/a.cpp:5");
}

TEST(SymbolRules, ExceptionsCommentsAndBaselinesApply) {
  const TangledProject project(kSneaky);
  project.setRule(withSymbols(kCoreNotUi) +
                  ", except: [{from: core/a.cpp, to: ui/window.cpp, reason: old}]");
  EXPECT_EQ(project.scan().output, "");

  project.setRule(withSymbols(kCoreNotUi));
  const std::string declarations = "void show();\nextern int width;\n";
  project.write("core/a.cpp",
                declarations + "void a() { show(); }  // layerlint: allow r -- old\n");
  EXPECT_EQ(project.scan().output, "");

  project.write("core/a.cpp", declarations + "void a() { show(); }\n");
  project.scan({"baseline", "--baseline", "known"});
  project.write("core/a.cpp", declarations + "int b() { return width; }\nvoid a() { show(); }\n");
  EXPECT_EQ(errorsIn(project, {"--baseline", "known"}), "core/a.cpp:3");
}

TEST(SymbolRules, WhatIsNotParsedNeverPassesInSilence) {
  TangledProject project(
      kSneaky, withSymbols(kCoreNotUi) + ", except: [{from: core/**, to: ui/**, reason: old}]");
  project.write("other/broken.cpp", "int broken = ;\n");
  project.compile("other/broken.cpp");
  EXPECT_EQ(project.scan().exitCode, 0);

  const ProcessResult shard = project.scan({"--shard", "1/2", "--index-dir", "parts"});
  EXPECT_THAT(shard.errors, HasSubstr("the rule 'r' judged only includes"));
  EXPECT_THAT(shard.output, Not(HasSubstr("excuses nothing")));

  project.write("core/windows.cpp", "");
  project.write("ui/window.cpp", "int broken = ;\n");
  const ProcessResult broken = project.scan();
  EXPECT_EQ(broken.exitCode, 2);
  EXPECT_THAT(broken.output, HasSubstr("ui/window.cpp:1:1: error: Clang cannot parse this source"));
  EXPECT_THAT(broken.output, Not(HasSubstr("excuses nothing")));
  EXPECT_THAT(broken.errors, HasSubstr("that no command reads: core/windows.cpp"));
}

}  // namespace
}  // namespace layerlint::test
