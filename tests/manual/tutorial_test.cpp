// Follows docs/tutorial.md as a reader would: saves its files, types its commands, and compares
// what they print with the page.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/manual_page.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

struct TypedCommand {
  std::string line;
  std::string output;
};

std::vector<TypedCommand> commandsIn(std::string_view session) {
  std::vector<TypedCommand> commands;
  for (const std::string_view line : split(session, '\n')) {
    if (line.starts_with("$ ")) {
      commands.push_back({std::string(line.substr(2)), ""});
    } else {
      commands.at(commands.size() - 1).output += concat(line, '\n');
    }
  }
  return commands;
}

/// Whether `text` is `shown`, in which "..." stands for any text.
bool fitsElided(std::string_view text, std::string_view shown) {
  constexpr std::string_view kEllipsis = "...";
  const std::size_t ellipsis = shown.find(kEllipsis);
  if (ellipsis == npos) return text == shown;
  if (!text.starts_with(shown.substr(0, ellipsis))) return false;
  for (std::size_t rest = ellipsis; rest <= text.size(); ++rest) {
    if (fitsElided(text.substr(rest), shown.substr(ellipsis + kEllipsis.size()))) return true;
  }
  return false;
}

/// Runs `line` in a shell that has this build's layerlint on its PATH, and `lastExitCode` as `$?`.
ProcessResult typeIn(const Project& project, std::string_view line, int lastExitCode) {
  const std::string script = concat("exec 2>&1; PATH=$1:$PATH; (exit ", lastExitCode, "); ", line);
  return runProcess({.arguments = {"sh", "-c", script, "sh", buildPath("bin")},
                     .folder = project.root(),
                     .environment = {"CMAKE_EXPORT_COMPILE_COMMANDS", "CMAKE_PREFIX_PATH"}});
}

TEST(Manual, TheTutorialPrintsWhatItShows) {
  const Project project;
  int exitCode = 0;
  const ManualPage page = readManualPage("docs/tutorial.md");
  for (const CodeBlock& block : page.blocks) {
    if (block.language != "console") {
      const std::vector<std::string_view> comment = split(split(block.text, '\n').at(0), ' ');
      ASSERT_EQ(comment.size(), 2U) << "a listing starts with its file's name:\n" << block.text;
      project.write(comment[1], block.text);
      continue;
    }
    for (const auto& [line, shown] : commandsIn(block.text)) {
      const ProcessResult result = typeIn(project, line, exitCode);
      ASSERT_EQ(exitCode != 0, line == "echo $?") << "the page shows each failure: " << line;
      ASSERT_TRUE(fitsElided(result.output, shown)) << "$ " << line << '\n'
                                                    << result.output << "but the page shows\n"
                                                    << shown;
      exitCode = result.exitCode;
    }
    ASSERT_EQ(exitCode, 0) << block.text;
  }
  // The page never builds its program, but a reader may.
  const ProcessResult program = typeIn(project, "cmake --build build && build/notes", 0);
  EXPECT_EQ(program.exitCode, 0);
  EXPECT_THAT(program.output, testing::EndsWith("buy milk\n"));
}

}  // namespace
}  // namespace layerlint::test
