// Output harms neither what it is written to nor whoever reads it.
#include <gmock/gmock.h>

#include <string>

#include "report/formats.h"
#include "support/guarded_project.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Streams : public testing::Test {
 protected:
  Streams() { project_.compile("ref/a.cpp", "-I."); }

  /// What a script leaves in the file `log`. It runs layerlint as `ll`.
  std::string logAfter(std::string_view script) const {
    project_.write("log", "earlier\n");
    project_.tool({"bash", "-c",
                   concat("ll() { \"$0\" \"$@\" --doxygen off; }; ", script, "; true"),
                   buildPath("bin/layerlint")});
    return project_.read("log");
  }

  GuardedProject project_{Files{{"ref/a.cpp", "#include \"tosa/Map.hpp\"\n"}}};
  const std::string error_ = GuardedProject::errorAt("ref/a.cpp:1:10");
};

TEST_F(Streams, EveryNameOfADescriptorIsAddedTo) {
  project_.tool({"ln", "-s", "/dev/stdout", "link"});
  for (const char* name : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link", "log"}) {
    EXPECT_EQ(logAfter(concat("{ ll -o ", name, "; echo later; } >>log")),
              concat("earlier\n", error_, "later\n"));
    EXPECT_EQ(logAfter(concat("{ echo first; ll -o ", name, "; echo later; } >log")),
              concat("first\n", error_, "later\n"));
  }
  EXPECT_EQ(logAfter("ll --report text=/dev/fd/7 7>>log"), "earlier\n" + error_);
  EXPECT_EQ(logAfter("exec 7>>log; (ll -o /proc/$$/fd/7 7>&-)"), "earlier\n" + error_);
  EXPECT_THAT(logAfter("ll -o /dev/stderr 2>>log"), StartsWith("earlier\n" + error_));
}

TEST_F(Streams, OneStreamTakesSeveralOutputs) {
  EXPECT_THAT(logAfter("ll -o /dev/stdout --report github=/dev/fd/1 >>log"),
              StartsWith(concat("earlier\n", error_, "::error ")));
}

TEST_F(Streams, EveryCommandAddsToAStream) {
  for (const char* command : {"graph -o", "cost -o", "why ref tosa -o", "doxyfile -o", "init -o",
                              "baseline --baseline"}) {
    EXPECT_THAT(
        logAfter(concat("{ ll ", command, " /dev/stdout; echo later; } >>log")),
        AllOf(StartsWith("earlier\n"), EndsWith("later\n"), Not(StartsWith("earlier\nlater"))))
        << command;
  }
}

TEST_F(Streams, AFifoStaysOne) {
  EXPECT_EQ(
      logAfter("mkfifo pipe; cat pipe >>log & ll -o pipe; wait; test -p pipe && echo fifo >>log"),
      concat("earlier\n", error_, "fifo\n"));
}

TEST_F(Streams, ADescriptorThatIsNotOpenForWritingIsExit2) {
  EXPECT_EQ(logAfter("ll -o /dev/fd/7 7<log; echo $? >>log"), "earlier\n2\n");
  EXPECT_EQ(logAfter("ll -o /dev/fd/70; echo $? >>log"), "earlier\n2\n");
}

TEST(ControlCharacters, AreShownByTheirCodes) {
  EXPECT_EQ(
      printable(
          "a\x1b\x7f\u009b\u2028\u202e\x9b\t\u00e9\u201b\xe9"),  // NOLINT(misc-misleading-bidirectional)
      "a\\x1b\\x7f\\u009b\\u2028\\u202e\\x9b\t\u00e9\u201b\xe9");
}

TEST(ControlCharacters, ReachNoOutput) {
  const std::string odd = "\x1b[31m\x07\x7f\u009b";
  const std::string escaped = R"(\e[31m\a\x7f\u009b)";
  const std::string folder = "ref" + odd;
  Project project(
      {{folder + "/a.cpp", concat("#include \"m", odd, ".h\"\n#include \"gone", odd, ".h\"\n")},
       {concat(folder, "/m", odd, ".h"), "#pragma once\n#include \"../top/t.h\"\n"},
       {"top/t.h", "#pragma once\n"},
       {"layerlint.yaml",
        concat("version: 1\nlayers: {\"l", escaped, "\": ref*/**}\nrules:\n- {name: \"r\\u009b",
               "\", forbid: {from: ref*/**, to: top/**}, reason: \"", escaped, "\"}\n")}});
  project.write("build/compile_commands.json",
                concat(R"([{"file": "a.cpp", "command": "g++ -I. -c a.cpp", "directory": ")",
                       project.root(), R"(/ref\u001b[31m\u0007\u007f\u009b"}])"));
  std::vector<Arguments> commands = {{"--stats"},
                                     {"why", "ref*/**", "top"},
                                     {"cost"},
                                     {"cost", "--format", "json"},
                                     {"init", "-o", "-"},
                                     {"doxyfile"},
                                     {"baseline", "--baseline", "/dev/stdout"}};
  for (const std::string& format : formatNames()) commands.push_back({"--format", format});
  for (const char* format : {"json", "dot", "mermaid", "html"}) {
    for (const char* unit : {"file", "layer"}) {
      commands.push_back({"graph", "--format", format, "--by", unit});
    }
  }
  for (const Arguments& command : commands) {
    const ProcessResult result = project.scan(command);
    EXPECT_THAT(result.output, HasSubstr("31m")) << join(command, " ") << result.errors;
    for (const char* control : {"\x1b", "\x07", "\x7f", "\u009b"}) {
      EXPECT_THAT(result.output + result.errors, Not(HasSubstr(control))) << join(command, " ");
    }
  }
}

}  // namespace
}  // namespace layerlint::test
