// A cache that CI restores: the program, the tools and the clone are all new files.
#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "support/paths.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class RestoredCache : public testing::Test {
 protected:
  RestoredCache() {
    for (const char* tool : {"g++", "doxygen"}) {
      const std::string name = concat("../packages/", tool);
      origin_.write(name, concat("#!/bin/sh\nexec ", findOnPath(tool).value(), " \"$@\"\n"));
      origin_.tool({"chmod", "+x", name});
    }
  }

  /// Installs the tools anew, clones the project into `folder` and checks it. Expects the findings
  /// of a run without the cache, and returns the statistics.
  std::string job(const std::string& folder, const std::string& flags = "-I. -Ihigh") {
    origin_.remove("../tools");
    origin_.tool({"cp", "-Rp", "../packages", "../tools"});
    origin_.tool({"cp", buildPath("bin/layerlint"), "../tools"});
    origin_.remove(joinPath("..", folder));
    const std::string root = origin_.path(joinPath("..", folder));
    makeFolders(root);
    origin_.tool({"cp", "-R", ".", root});
    std::vector<std::string> commands;
    for (const char* source : {"low/a.cpp", "low/b.cpp"}) {
      commands.push_back(concat(R"({"directory": ")", root, R"(", "file": ")", source,
                                R"(", "command": "g++ )", flags, R"( '-DX=\")", root,
                                R"(/high/x.h\"' -c )", source, "\"}"));
    }
    writeFileAtomically(root + "/compile_commands.json", concat('[', join(commands, ","), ']'));
    // A stamp of this moment is not trusted.
    std::this_thread::sleep_for(std::chrono::milliseconds(30));

    const auto check = [&](const std::string& cacheFlag) {
      return runProcess(
          {.arguments = {origin_.path("../tools/layerlint"), "--stats", cacheFlag},
           .folder = root,
           .environment = {concat("PATH=", origin_.path("../tools:"), join(pathFolders(), ":"))}});
    };
    const ProcessResult result = check("--cache-dir=" + origin_.path("../cache"));
    const ProcessResult fresh = check("--no-cache");
    EXPECT_EQ(result.output, fresh.output);
    EXPECT_EQ(split(result.errors, '\n').back(), split(fresh.errors, '\n').back());
    findings_ = result.output;
    return result.errors;
  }

  Project origin_{
      {{"layerlint.yaml",
        "version: 1\nrules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n"},
       {"low/a.cpp", "#include <cstddef>\n#include \"a.h\"\n"},
       {"low/a.h", "#pragma once\n#define UP 1\n#if UP\n#include \"../high/x.h\"\n#endif\n"},
       {"low/b.cpp", "#include <x.h>\n"},
       {"low/unused.h", "#pragma once\n#include <y.h>\n"},
       {"high/x.h", "#pragma once\n"},
       {"high/y.h", "#pragma once\n"}}};
  std::string findings_;
};

TEST_F(RestoredCache, ServesAFreshCloneInTheSameFolderOrAnother) {
  const auto allWork = AllOf(ContainsRegex(" 2 +commands scanned"), HasSubstr("given to Doxygen"),
                             ContainsRegex(" 1 +files scanned"));
  const auto noWork = Not(ContainsRegex("[1-9] +(commands scanned|files given|files scanned)"));
  EXPECT_THAT(job("first"), allWork);
  EXPECT_THAT(findings_, HasSubstr("low/unused.h:2:10: error"));
  EXPECT_THAT(job("first"), noWork);
  EXPECT_THAT(job("far/second"), noWork);

  origin_.write("low/b.cpp", "#include \"unused.h\"\n");
  EXPECT_THAT(job("third"),
              AllOf(ContainsRegex(" 1 +commands scanned"), ContainsRegex(" 1 +files given")));
}

TEST_F(RestoredCache, KeepsParses) {
  origin_.write("layerlint.yaml", "version: 1\nchecks:\n  self-contained: error\n");
  origin_.write("high/y.h", "#pragma once\nMissing y;\n");
  EXPECT_THAT(job("first"), ContainsRegex(" 4 +headers parsed"));
  EXPECT_THAT(job("first"), ContainsRegex(" 0 +headers parsed"));
  EXPECT_THAT(job("far/second"), ContainsRegex(" 0 +headers parsed"));
  EXPECT_THAT(findings_, HasSubstr("high/y.h:2:1: error"));
}

TEST_F(RestoredCache, IsNotUsedForAnotherVersionOfATool) {
  job("first");
  for (const char* tool : {"../packages/g++", "../packages/doxygen"}) {
    origin_.write(tool, origin_.read(tool));
  }
  EXPECT_THAT(job("first"),
              AllOf(ContainsRegex(" 2 +commands scanned"), HasSubstr("given to Doxygen")));
}

TEST_F(RestoredCache, IsRightWhereTheClonesPlaceDecidesAnInclude) {
  // Each leads to the project's own header only in the first clone, which stays.
  const std::string absolute = origin_.path("../first/high/x.h");
  for (const std::string& text : {concat("#include \"", absolute, "\"\n"),
                                  concat("#define Y \"", absolute, "\"\n#include Y\n"),
                                  concat("#if __LINE__\n#include \"", absolute, "\"\n#endif\n"),
                                  std::string("#include \"../../first/high/x.h\"\n")}) {
    SCOPED_TRACE(text);
    origin_.remove("../cache");
    origin_.write("low/b.cpp", text);
    job("first");
    EXPECT_THAT(findings_, HasSubstr("low/b.cpp"));
    EXPECT_THAT(job("second"), ContainsRegex(" [12] +commands scanned"));
  }
  origin_.remove("../cache");
  origin_.write("low/b.cpp", "#include <first/high/x.h>\n");
  job("first", "-I..");
  EXPECT_THAT(job("second", "-I.."), ContainsRegex(" 2 +commands scanned"));
}

TEST_F(RestoredCache, FollowsAMacroThatNamesTheClone) {
  origin_.write("low/b.cpp", "#include X\n");
  job("first");
  EXPECT_THAT(job("second"), ContainsRegex(" 1 +files given"));
  EXPECT_THAT(findings_, HasSubstr("low/b.cpp:1:10: error"));
}

}  // namespace
}  // namespace layerlint::test
