// The HTML report, in a real browser.
#include <gmock/gmock.h>
#include <llvm/Support/JSON.h>

#include <string>
#include <string_view>
#include <utility>

#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

void writeReport(const Project& project, const std::string& name, Arguments more = {}) {
  more.insert(more.begin(), {"graph", "--format", "html", "-o", name});
  const ProcessResult result = project.run(more);
  ASSERT_EQ(result.exitCode, 0) << result.errors;
}

/// What the script printed, with its errors.
std::string browse(const Project& project, std::string_view script) {
  const ProcessResult result =
      runProcess({.arguments = {"node", sourcePath(concat("tests/explore/", script))},
                  .folder = project.root(),
                  .timeoutSeconds = 300});
  return result.output + result.errors;
}

/// More folders than fit on a screen. Each includes the next, and the second the first too.
std::string wideReport() {
  const Project project(Files{{"src/m0/b.h", "#pragma once\n#include \"../m1/b.h\"\n"},
                              {"src/m1/b.h", "#pragma once\n"}});
  constexpr int kFolders = 70;
  for (int folder = 0; folder < kFolders; ++folder) {
    project.write(
        concat("src/m", folder, "/a.h"),
        concat("#pragma once\n",
               folder + 1 < kFolders ? concat("#include \"../m", folder + 1, "/a.h\"\n") : "",
               folder == 1 ? "#include \"../m0/b.h\"\n" : ""));
  }
  writeReport(
      project, "wide.html",
      {"--no-build", "--doxygen", "off", "--by", "folder", "--depth", "2", "--focus", "src"});
  return project.read("wide.html");
}

/// A chain of folders with long names, in which each also has one include five folders up.
std::string crowdedReport() {
  const Project project(
      Files{{"tools/t.h", "#pragma once\n#include \"u.h\"  // layerlint: allow no-u -- for now\n"},
            {"tools/u.h", "#pragma once\n"},
            {"layerlint.yaml",
             "version: 1\nrules: [{name: no-u, forbid: {from: tools/t.h, to: tools/u.h}}]\n"}});
  constexpr int kFolders = 30;
  const auto include = [](int folder, int file) {
    return concat("#include \"../../part", folder, "/test/", file, ".h\"\n");
  };
  for (int folder = 0; folder < kFolders; ++folder) {
    for (int file = 0; file < 10; ++file) {
      project.write(concat("library/components/part", folder, "/test/", file, ".h"),
                    concat("#pragma once\n", folder + 1 < kFolders ? include(folder + 1, 0) : "",
                           folder >= 5 && file == 1 ? include(folder - 5, 2) : ""));
    }
  }
  writeReport(project, "crowded.html",
              {"--no-build", "--doxygen", "off", "--by", "folder", "--depth", "4"});
  return project.read("crowded.html");
}

/// Its outside headers outweigh its one file.
std::string outsideReport() {
  Project project(Files{{"a.cpp", "#include <vector>\n" + std::string(100'000, '\n')}});
  project.compile("a.cpp", "");
  writeReport(project, "outside.html", {"--doxygen", "off"});
  return project.read("outside.html");
}

TEST(HtmlReport, WorksInChromium) {
  Project project(
      {{"ui/list.cpp", "#include \"util/format.h\"\n#include \"util/text.h\"\n"},
       {"ui/main.cpp",
        "#include \"db/row.h\"\n#ifdef _WIN32\n#include \"win/w.h\"\n#endif\nRow* row;\n"},
       {"ui/hidden.cpp", "/// \\cond\n#include \"util/text.h\"\n/// \\endcond\n"},
       {"util/format.h", "#pragma once\n#include \"db/row.h\"\n"},
       {"util/text.h", "#pragma once\n"},
       {"util/<img src=x onerror=alert(2)><script>.h", "#include \"win/w.h\"\n"},
       {"win/w.h", "#pragma once\n"},
       {"db/row.h", "#pragma once\nstruct Row {};" + std::string(973, '\n')},
       {"layerlint.yaml", R"(version: 1
layers: {ui: ui/**, db: db/**, util: util/**, storage: db/*.h}
rules:
  - {name: ui-not-db, forbid: {from: ui, to: db}, reason: "</script><script>alert(1)</script><!--"}
  - {name: no-odd, forbid: {from: util, to: win/**}, severity: warning}
checks: {missing-guard: off}
)"}});
  for (const char* source : {"ui/list.cpp", "ui/main.cpp", "ui/hidden.cpp"}) {
    project.compile(source, "-I.");
  }
  writeReport(project, "small.html");
  EXPECT_THAT(project.read("small.html"), testing::HasSubstr(R"("remedies":[])"));
  writeReport(project, "symbols.html", {"--symbols", "--doxygen", "off"});
  Project broken(
      Files{{"layerlint.yaml", "version: 1\n"}, {"a.cpp", "#include <new>\nint a = ;\n"}});
  broken.compile("a.cpp");
  writeReport(broken, "broken.html", {"--symbols", "--doxygen", "off"});
  project.write("broken.html", broken.read("broken.html"));
  project.tool({"git", "init", "-q"});
  project.tool({"git", "add", "ui", "util", "win", "db", "layerlint.yaml"});
  project.tool({"git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm",
                "Start"});
  project.remove("util/format.h");
  project.write("ui/list.cpp", "#include \"util/text.h\"\n");
  project.write("ui/hidden.cpp", "#include \"db/row.h\"\n#include \"util/text.h\"\n");
  writeReport(project, "since.html", {"--since", "HEAD", "--doxygen", "off"});
  project.write("wide.html", wideReport());
  project.write("crowded.html", crowdedReport());
  project.write("outside.html", outsideReport());
  EXPECT_EQ(browse(project, "page_test.js"), "The page works.\n");
}

/// No two chains between the same ends are equally short, so the page must give the very lines.
TEST(HtmlReport, AnswersAsWhyDoes) {
  const auto includes = [](std::string_view name) { return concat("#include \"", name, "\"\n"); };
  const std::string once = "#pragma once\n";
  Project project({{"gpu/gpu.cpp", includes("lib/util.h")},
                   {"cpu/cpu.cpp", includes("lib/util.h") + includes("config.h")},
                   {"gpu/unbuilt.cpp", includes("lib/util.h")},
                   {"cpu/unbuilt.cpp", includes("lib/util.h")},
                   {"far/unbuilt.cpp", includes("lib/util.h")},
                   {"lib/util.h", concat(once, "#ifdef GPU\n", includes("cuda.h"), "#else\n",
                                         includes("slow.h"), "#endif\n")},
                   {"lib/slow.h", once + includes("fallback.h")},
                   {"lib/fallback.h", concat(once, includes("cuda.h"), "#ifdef _WIN32\n",
                                             includes("win.h"), "#endif\n")},
                   {"lib/cuda.h", concat(once, includes("config.h"), "#ifdef GPU\n",
                                         includes("driver.h"), "#endif\n")},
                   {"lib/driver.h", once + includes("util.h")},
                   {"lib/win.h", once},
                   {"gpu/config.h", once},
                   {"cpu/config.h", once},
                   {"layerlint.yaml", "version: 1\nlayers: {device: lib/driver.h}\n"}});
  project.compile("gpu/gpu.cpp", "-I. -Igpu -DGPU");
  project.compile("cpu/cpu.cpp", "-I. -Icpu");
  writeReport(project, "why.html", {"--doxygen", "off"});
  llvm::json::Array answers;
  const auto ask = [&](const char* from, const char* to) {
    answers.push_back(llvm::json::Object{
        {"from", from}, {"to", to}, {"output", project.scan({"why", from, to}).output}});
  };
  for (const char* from :
       {"gpu/gpu.cpp", "cpu/cpu.cpp", "gpu/unbuilt.cpp", "cpu/unbuilt.cpp", "far", "lib/slow.h"}) {
    for (const char* to : {"lib/cuda.h", "device", "lib/win.h", "gpu/config.h"}) ask(from, to);
  }
  ask("lib/util.h", "lib/util.h");
  ask("lib/slow.h", "lib");
  ask("lib", "device");
  std::string text;
  llvm::raw_string_ostream(text) << llvm::json::Value(std::move(answers));
  project.write("answers.json", text);
  EXPECT_EQ(browse(project, "why_page_test.js"), "27 answers agree.\n");
}

TEST(HtmlReport, AloneShowsABranch) {
  const Project project(Files{{"a.h", ""}});
  const ProcessResult result = project.scan({"graph", "--format", "dot", "--since", "HEAD"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, testing::HasSubstr("add '--format html'"));
}

}  // namespace
}  // namespace layerlint::test
