// The manual page is made from the commands and their flags, so that it cannot fall behind them.
#include <algorithm>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/subcommands.h"
#include "support/installation.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

constexpr std::string_view kIntroduction = R"(.SH NAME
layerlint \- hold a C++ project's includes to its layering rules
.SH SYNOPSIS
.B layerlint
.RI [ COMMAND ]
.RI [ OPTIONS ]
.RI [ FILES ...]
.SH DESCRIPTION
.B layerlint
takes a project's include graph from its compile commands and from Doxygen,
checks it against the rules in
.IR layerlint.yaml ,
and prints what it finds the way a compiler does.
Findings go to standard output; progress, notices and the summary go to standard error.
Without a command it runs
.BR check .
)";

constexpr std::string_view kConclusion = R"(.SH EXIT STATUS
.TP
.B 0
Checked, and no errors were found.
Warnings may stand.
.TP
.B 1
Errors were found.
.TP
.B 2
Could not check.
The message names the file, the cause and what to do.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is not empty, findings have no colour unless
.B \-\-color always
is given.
.TP
.BR GITHUB_WORKSPACE ", " CI_PROJECT_DIR
The checkout, from which the sarif, github, github-sarif and gitlab formats give their paths.
.SH FILES
.TP
.I layerlint.yaml
The rules: the nearest, from the current folder upward.
.TP
.I share/layerlint/docs
The full manual, below the prefix that layerlint is installed in.
.SH SEE ALSO
.BR cmake (1),
.BR doxygen (1)
)";

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  for (const char character : text) {
    if (character == '\\' || character == '-') escaped += '\\';
    escaped += character == '\\' ? 'e' : character;
  }
  return escaped;
}

std::string describe(const Flag& flag) {
  std::vector<std::string> names;
  for (const std::string_view name : split(flag.names, ',')) {
    names.push_back(concat("\\fB", roff(name), "\\fR"));
  }
  std::string text = ".TP\n" + join(names, ", ");
  if (flag.names.starts_with('-') && !flag.value.empty()) {
    text += concat(" \\fI", roff(flag.value), "\\fR");
  }
  text += concat('\n', roff(flag.help), ".\n");
  if (!flag.choices.empty()) text += concat("One of ", roff(join(flag.choices, ", ")), ".\n");
  return text;
}

std::string describe(const SubcommandEntry& entry, const std::vector<Flag>& common) {
  const auto isIn = [](const std::vector<Flag>& flags, const Flag& flag) {
    return std::ranges::find(flags, flag.names, &Flag::names) != flags.end();
  };
  const std::vector<Flag> flags = entry.make()->flags();
  const bool analyses =
      std::ranges::all_of(common, [&](const Flag& flag) { return isIn(flags, flag); });
  std::string text = concat(".SS layerlint ", entry.name, '\n', roff(entry.summary), ".\n");
  if (analyses) text += "It takes the common options.\n";
  for (const Flag& flag : flags) {
    if (!analyses || !isIn(common, flag)) text += describe(flag);
  }
  return text;
}

class ManCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override { return {}; }

  int run() override {
    Options unused;
    const std::vector<Flag> common = pipelineFlags(unused);
    std::string page = concat(".TH LAYERLINT 1 \"\" \"layerlint ", version(),
                              "\" \"User Commands\"\n", kIntroduction, ".SH COMMANDS\n");
    for (const SubcommandEntry& entry : subcommands()) page += describe(entry, common);
    page += ".SH COMMON OPTIONS\n";
    for (const Flag& flag : common) page += describe(flag);
    page += describe({"-h,--help", "", "Print a command's options and exit"});
    page += describe({"--version", "", "Print the version and exit"});
    page += describe(cmakeFolderFlag());
    writeResult({}, concat(page, kConclusion));
    return kPassed;
  }
};

}  // namespace

std::unique_ptr<Subcommand> makeManCommand() {
  return std::make_unique<ManCommand>();
}

}  // namespace layerlint::cli
