// The real program on the manual's examples, on the packs, and on builds whose commands differ.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "config/rules.h"
#include "support/manual_page.h"
#include "support/paths.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

/// Writes the files of a listing, each of which starts with a comment that names it, and compiles
/// the sources among them.
void writeListing(Project& project, std::string_view listing) {
  Files files;
  for (const std::string_view line : split(listing, '\n')) {
    if (line.starts_with("// ")) files.emplace_back(line.substr(3), "");
    files.back().second += concat(line, '\n');
  }
  for (const auto& [name, text] : files) {
    project.write(name, isHeaderPath(name) ? text + "#pragma once\n" : text);
    if (isSourcePath(name)) project.compile(name, "-Isrc -Iinclude");
  }
}

/// Holds each `text` block to the output for the last `yaml` and `cpp` blocks before it, which are
/// the rules and the files. Returns how many there are.
int runExamplesIn(std::string_view page, const Arguments& arguments = {}) {
  const ManualPage manual = readManualPage(page);
  std::map<std::string, std::string> latest;
  int examples = 0;
  for (const auto& [language, text] : manual.blocks) {
    latest[language] = text;
    if (language != "text") continue;
    Project project(Files{{"layerlint.yaml", latest["yaml"]}});
    writeListing(project, latest["cpp"]);
    const ProcessResult result = project.scan(arguments);
    EXPECT_EQ(result.output, text) << page << '\n' << result.errors;
    ++examples;
  }
  return examples;
}

TEST(Manual, ExamplesGiveTheOutputThatItShows) {
  EXPECT_GE(runExamplesIn("docs/rule-kinds.md"), std::variant_size_v<Rule::Kind>);
  EXPECT_EQ(runExamplesIn("docs/evidence.md"), 4);
  EXPECT_EQ(runExamplesIn("docs/symbol-rules.md"), 1);
  EXPECT_EQ(runExamplesIn("docs/untangle.md", {"untangle"}), 1);
  for (const char* page : {"docs/rules.md", "docs/packs.md", "docs/checks/unused-exception.md",
                           "docs/checks/unlayered-file.md", "docs/checks/guard-name.md",
                           "docs/checks/include-style.md", "docs/checks/own-header-first.md"}) {
    EXPECT_EQ(runExamplesIn(page), 1) << page;
  }
}

struct PackCase {
  std::string pack;
  std::string listing;  ///< It passes.
  /// A line to add to a file, and the rule that this breaks.
  std::vector<std::tuple<std::string, std::string, std::string>> faults;
};

std::vector<PackCase> packCases() {
  return {
      {"armnn",
       "// include/api.h\n// src/core.h\n// src/test/helper.h\n// src/backends/cl/cl.h\n"
       "// src/backends/backendsCommon/common.h\n// src/backends/tosaCommon/map.h\n"
       "// src/backends/reference/workloads/w.cpp\n#include \"backends/backendsCommon/common.h\"\n",
       {{"include/api.h", "\"core.h\"", "api-stands-alone"},
        {"src/core.h", "\"test/helper.h\"", "no-test-code-in-production"},
        {"src/backends/backendsCommon/common.h", "\"backends/tosaCommon/map.h\"",
         "reference-not-tosa"},
        {"src/backends/reference/workloads/w.cpp", "\"backends/cl/cl.h\"", "backends-apart"}}},
      {"detail-folders",
       "// include/net/detail/d.h\n// src/net/n.cpp\n#include \"net/detail/d.h\"\n// "
       "src/app/a.cpp\n",
       {{"src/app/a.cpp", "\"net/detail/d.h\"", "details-stay-private"}}},
      {"freestanding",
       "// src/a.cpp\n#include <new>\n",
       {{"src/a.cpp", "<iostream>", "no-streams"},
        {"src/a.cpp", "<exception>", "no-exceptions"},
        {"src/a.cpp", "<pthread.h>", "no-threads"}}},
      {"no-test-code",
       "// src/a.cpp\n// src/test/fake.h\n// src/a_test.cpp\n#include \"test/fake.h\"\n",
       {{"src/a.cpp", "\"test/fake.h\"", "no-test-code-in-production"}}},
      {"ports-and-adapters",
       "// src/domain/order.h\n// src/ports/store.h\n#include \"domain/order.h\"\n"
       "// src/adapters/http/h.h\n// src/adapters/sql/s.cpp\n#include \"ports/store.h\"\n",
       {{"src/domain/order.h", "\"adapters/http/h.h\"", "dependencies-point-inward"},
        {"src/adapters/sql/s.cpp", "\"adapters/http/h.h\"", "adapters-apart"}}},
      {"public-api",
       "// include/api.h\n// src/impl.h\n// src/a.cpp\n#include \"api.h\"\n",
       {{"include/api.h", "\"impl.h\"", "api-stands-alone"}}},
  };
}

TEST(Packs, EachPassesAProjectAndFailsItForEachRule) {
  // These are mostly checks, and have tests of their own.
  std::set<std::string> tested = {"bitcoin-core", "google", "hygiene", "includes", "llvm"};
  for (const auto& [pack, listing, faults] : packCases()) {
    SCOPED_TRACE(pack);
    tested.insert(pack);
    Project project(Files{{"layerlint.yaml", concat("version: 1\nextends: [", pack, "]\n")}});
    writeListing(project, listing);
    const ProcessResult clean = project.scan();
    EXPECT_EQ(clean.output, "");
    EXPECT_EQ(clean.failure, "") << clean.errors;
    for (const auto& [file, header, rule] : faults) {
      const std::string text = project.read(file);
      project.write(file, concat(text, "#include ", header, '\n'));
      EXPECT_THAT(project.scan().output,
                  AllOf(HasSubstr("error"), HasSubstr(concat('[', rule, ']'))));
      project.write(file, text);
    }
  }
  EXPECT_THAT(packNames(), testing::ElementsAreArray(tested));
}

TEST(Packs, ALayerThatDoesNotFitSaysHowToFitIt) {
  Project project(Files{{"layerlint.yaml", "version: 1\nextends: [public-api]\n"}});
  writeListing(project, "// src/a.cpp\n");
  EXPECT_THAT(project.scan().errors, HasSubstr("name the layer 'api' again in layerlint.yaml"));
}

constexpr char kClientNotServer[] =
    "version: 1\nrules: [{name: r, forbid: {from: client/, to: server/}}]\n";

TEST(NoFalseChain, ALineThatMeansAnotherFileJoinsNothing) {
  Project project({{"layerlint.yaml", kClientNotServer},
                   {"shared/s.h", "#pragma once\n#include \"config.h\"\n"},
                   {"client/config.h", "#pragma once\n"},
                   {"server/config.h", "#pragma once\n"},
                   {"client/c.cpp", "#include \"s.h\"\n"},
                   {"server/s.cpp", "#include \"s.h\"\n"}});
  project.compile("client/c.cpp", "-Ishared -Iclient");
  project.compile("server/s.cpp", "-Ishared -Iserver");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.output, "");
  EXPECT_EQ(result.failure, "") << result.errors;
  project.compile("client/c.cpp", "-Ishared -Iserver");
  EXPECT_THAT(project.scan().output, HasSubstr("client/c.cpp:1:10: error"));
}

TEST(NoFalseChain, ABranchThatOnlyOthersTakeIsInactive) {
  Project project({{"layerlint.yaml", kClientNotServer},
                   {"s.h", "#pragma once\n#ifdef SERVER\n#include \"server/db.h\"\n#endif\n"},
                   {"server/db.h", "#pragma once\n"},
                   {"client/c.cpp", "#include \"s.h\"\n"},
                   {"server/s.cpp", "#include \"s.h\"\n"}});
  project.compile("client/c.cpp", "-I.");
  project.compile("server/s.cpp", "-I. -DSERVER");
  EXPECT_EQ(project.scan().output,
            "client/c.cpp:1:10: warning: 'client/' must not reach 'server/': ends at server/db.h "
            "(inactive: #ifdef SERVER, which only other commands take) [r]\n"
            "s.h:3:10: note: which includes server/db.h\n");
  project.compile("client/c.cpp", "-I. -DSERVER", "unified");
  EXPECT_EQ(
      project.scan({"-p", "build", "-p", "unified"}).output,
      "client/c.cpp:1:10: error: 'client/' must not reach 'server/': ends at server/db.h [r]\n"
      "s.h:3:10: note: which includes server/db.h\n"
      "client/c.cpp:1:10: note: seen only in configuration unified\n");
}

}  // namespace
}  // namespace layerlint::test
