// Real editors: with the server, and with nothing but the output of a build.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "lsp/editor.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;

class Editors : public testing::Test {
 protected:
  Editors() {
    fillLayered(project);
    project.write("util/bare.cpp", "\n\n#include \"nowhere.h\"\n");
    project.compile("util/bare.cpp");
  }

  void breakTheRule() const {
    project.write("core/a.cpp", "#include \"util/log.h\"\n\n  #include \"util/dialog.h\"\n");
  }

  /// Runs an editor that has layerlint on its PATH and a home of its own, and returns the lines
  /// that it wrote to seen.txt.
  std::vector<std::string> run(const Arguments& editor) const {
    const ProcessResult result = runProcess(
        {.arguments = editor,
         .folder = project.root(),
         .environment = {concat("PATH=", buildPath("bin"), ':', std::getenv("PATH")),
                         "HOME=" + project.path(".."), "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                         "XDG_DATA_HOME", "XDG_STATE_HOME", "LC_ALL=C.UTF-8"},
         .timeoutSeconds = 600});
    EXPECT_EQ(result.failure, "") << result.output << result.errors;
    const std::string seen = project.read("seen.txt");
    const std::vector<std::string_view> lines = split(seen, '\n');
    return {lines.begin(), lines.end()};
  }

  /// For each line of output that the pattern takes, its groups as `format` says.
  std::vector<std::string> matches(const Arguments& options, const std::regex& pattern,
                                   const char* format) const {
    const ProcessResult result = project.scan(options);
    std::vector<std::string> found;
    for (const std::string_view text : split(result.output, '\n')) {
      const std::string line(text);
      std::smatch match;
      if (std::regex_match(line, match, pattern)) found.push_back(match.format(format));
    }
    return found;
  }

  Project project{{}, "my café"};
};

TEST_F(Editors, NeovimShowsATypedIncludeAndAppliesTheActions) {
  project.write("ui/fenêtre😀.h", "#pragma once\n");
  project.write("../session.lua",
                readFile(sourcePath("tests/lsp/neovim_session.lua"), "the session", kMebibyte));
  EXPECT_THAT(run({"nvim", "--headless", "-n", "-i", "NONE", "-u",
                   sourcePath("editors/neovim/layerlint.lua"), "-c", "luafile ../session.lua"}),
              ElementsAre("core-not-ui under \"ui/fenêtre😀.h\"", "#include \"util/log.h\"|int a;",
                          "core-not-ui under \"util/dialog.h\"",
                          "#include \"util/log.h\"|// layerlint: allow core-not-ui -- TODO: give "
                          "the reason|#include \"util/dialog.h\"|int a;",
                          "core-not-ui under <ui/window.h>"));
}

TEST_F(Editors, VimsQuickfixLandsOnTheIncludeAndOnEachHop) {
  breakTheRule();
  project.write("../session.vim", R"(
set makeprg=layerlint\ --doxygen\ off\ --absolute-paths
silent make
let seen = []
for step in ['cfirst', 'cnext', 'cnext', 'cnext']
  execute step
  call add(seen, expand('%:t') . ':' . line('.') . ':' . col('.'))
endfor
call writefile(seen, 'seen.txt')
qall!
)");
  EXPECT_THAT(run({"vim", "-N", "-u", "NONE", "-i", "NONE", "-n", "-es", "-S", "../session.vim"}),
              ElementsAre("a.cpp:3:12", "dialog.h:2:10", "layerlint.yaml:6:5", "bare.cpp:3:10"));
}

TEST_F(Editors, EmacsCompilationModeLandsOnTheIncludeAndSkipsTheNotes) {
  breakTheRule();
  project.write("../session.el", R"el(
;; As Emacs does at the end of its start-up, which --batch does not reach.
(setenv "TERM" "dumb")
(let ((root default-directory)
      (build (compile "layerlint --doxygen off --absolute-paths")))
  (while compilation-in-progress (accept-process-output nil 0.05))
  (dotimes (_ 2)
    (with-current-buffer build (next-error))
    (with-current-buffer (window-buffer)
      (write-region (format "%s:%d:%d\n" (buffer-name) (line-number-at-pos) (1+ (current-column)))
                    nil (concat root "seen.txt") t))))
)el");
  EXPECT_THAT(run({"emacs", "-Q", "--batch", "-l", "../session.el"}),
              ElementsAre("a.cpp:3:12", "bare.cpp:3:10"));
}

TEST_F(Editors, TheTextMatchesTheGccProblemMatcherOfVsCode) {
  breakTheRule();
  // What the C/C++ extension declares as $gcc.
  const std::regex gcc(R"(^(.*?):(\d+):(\d*):?\s+(?:fatal\s+)?(warning|error):\s+(.*)$)");
  EXPECT_THAT(
      matches({"--absolute-paths"}, gcc, "$1|$2|$3|$4|$5"),
      ElementsAre(project.path("core/a.cpp") +
                      "|3|12|error|'core' must not reach 'ui': ends at ui/window.h [core-not-ui]",
                  testing::StartsWith(project.path("util/bare.cpp") + "|3|10|warning|")));
}

TEST_F(Editors, TheMsvcFormatIsMsBuildsCanonicalOne) {
  breakTheRule();
  // Origin, subcategory, category, code and text, as MSBuild divides a line. It ignores case, and
  // must not take a note for an error.
  const std::regex canonical(
      R"(^\s*(?:([^:]*?)(?:\((\d+),(\d+)\))?\s*:)?(?:[^:]*? )?(error|warning)(?: \s*([^: ]*))?\s*:\s*(.*)$)",
      std::regex::icase);
  EXPECT_THAT(
      matches({"--format", "msvc"}, canonical, "$1|$2|$3|$4|$5|$6"),
      ElementsAre(
          "core/a.cpp|3|12|error|core-not-ui|'core' must not reach 'ui': ends at ui/window.h",
          testing::StartsWith("util/bare.cpp|3|10|warning|unresolved-include|")));
}

}  // namespace
}  // namespace layerlint::test
