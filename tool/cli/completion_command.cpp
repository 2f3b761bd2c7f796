// Completion scripts are made from the commands and their flags, so that they cannot fall behind.
#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/subcommands.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// A command's flags, for their names and texts only.
std::vector<Flag> flagsOf(const SubcommandEntry& entry) {
  std::vector<Flag> flags = entry.make()->flags();
  flags.push_back({"-h,--help", "", "Print the options and exit"});
  flags.push_back({"--version", "", "Print the version and exit"});
  if (&entry == subcommands().data()) flags.push_back(cmakeFolderFlag());
  return flags;
}

bool isOption(const Flag& flag) {
  return flag.names.starts_with('-');
}

bool takesValue(const Flag& flag) {
  return !std::holds_alternative<bool*>(flag.target);
}

std::string withBackslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char character : text) {
    if (special.find(character) != special.npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string singleQuoted(std::string_view text) {
  std::string quoted = "'";
  for (const char character : text) {
    quoted += character == '\'' ? std::string("'\\''") : std::string(1, character);
  }
  return quoted + '\'';
}

std::string commandNames() {
  std::vector<std::string> names;
  for (const SubcommandEntry& entry : subcommands()) names.emplace_back(entry.name);
  return join(names, " ");
}

std::string bashCase(const SubcommandEntry& entry) {
  std::string options;
  std::string operands;
  std::string values;
  for (const Flag& flag : flagsOf(entry)) {
    if (!isOption(flag)) {
      operands += join(flag.choices, " ");
      continue;
    }
    for (const std::string_view name : split(flag.names, ',')) {
      options += concat(options.empty() ? "" : " ", name);
      if (!takesValue(flag)) continue;
      values +=
          concat("        ", name, ") words=", singleQuoted(join(flag.choices, " ")), " ;;\n");
    }
  }
  return concat("      case $previous in\n", values, "        *) words=", singleQuoted(operands),
                "; [[ $current == -* ]] && words=", singleQuoted(options), " ;;\n      esac ;;\n");
}

std::string bashScript() {
  std::string cases;
  for (const SubcommandEntry& entry : subcommands().subspan(1)) {
    cases += concat("    ", entry.name, ")\n", bashCase(entry));
  }
  return concat(R"(# bash completion for layerlint
_layerlint() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
  # Bash makes three words of --format=json.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD-2]}; fi
  case ${COMP_WORDS[1]} in
)",
                cases, "    *)\n", bashCase(subcommands()[0]),
                "  esac\n  [[ $COMP_CWORD == 1 && $current != -* ]] && words='", commandNames(),
                R"('
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _layerlint layerlint
)");
}

std::string zshArguments(const SubcommandEntry& entry) {
  std::string text = "    _arguments";
  for (const Flag& flag : flagsOf(entry)) {
    const bool repeats = std::holds_alternative<std::vector<std::string>*>(flag.target);
    const std::string value =
        concat(':', withBackslashes(flag.value.empty() ? flag.names : flag.value, ":"), ':',
               flag.choices.empty() ? "_files" : concat('(', join(flag.choices, " "), ')'));
    for (const std::string_view name : split(flag.names, ',')) {
      std::string word = repeats ? "*" : "";
      if (isOption(flag)) {
        word += concat(name, takesValue(flag) && name.starts_with("--") ? "=" : "", '[',
                       withBackslashes(flag.help, "[]:\\"), ']');
      }
      text += concat(" \\\n      ", singleQuoted(takesValue(flag) ? word + value : word));
    }
  }
  return text + " ;;\n";
}

std::string zshScript() {
  std::string commands;
  std::string cases;
  for (const SubcommandEntry& entry : subcommands()) {
    commands += concat("  ", singleQuoted(concat(entry.name, ':', entry.summary)), '\n');
    cases += concat("  ", entry.name, ")\n", zshArguments(entry));
  }
  return concat("#compdef layerlint\nlocal command=", subcommands()[0].name,
                "\nlocal -a commands=(\n", commands, R"()
if (( CURRENT == 2 )); then
  [[ $PREFIX == -* ]] || _describe command commands
elif (( ${commands[(I)${(b)words[2]}:*]} )); then
  command=$words[2]
  shift words
  (( CURRENT-- ))
fi
case $command in
)",
                cases, "esac\n");
}

std::string fishQuoted(std::string_view text) {
  return concat('\'', withBackslashes(text, "'\\"), '\'');
}

std::string fishLine(const std::string& condition, const Flag& flag) {
  std::string line = "complete -c layerlint -n " + fishQuoted(condition);
  if (isOption(flag)) {
    for (const std::string_view name : split(flag.names, ',')) {
      line += name.starts_with("--") ? concat(" -l ", name.substr(2)) : concat(" -s ", name[1]);
    }
    if (takesValue(flag)) line += " -r";
  }
  if (!flag.choices.empty()) line += " -f -a " + fishQuoted(join(flag.choices, " "));
  return concat(line, " -d ", fishQuoted(flag.help), '\n');
}

std::string fishScript() {
  std::string script = "# fish completion for layerlint\n";
  const std::string_view first = subcommands()[0].name;
  for (const SubcommandEntry& entry : subcommands()) {
    script += concat("complete -c layerlint -n 'test (count (commandline -opc)) = 1' -a ",
                     entry.name, " -d ", fishQuoted(entry.summary), '\n');
    const std::string condition =
        entry.name == first
            ? "not __fish_seen_subcommand_from" + commandNames().substr(first.size())
            : concat("__fish_seen_subcommand_from ", entry.name);
    for (const Flag& flag : flagsOf(entry)) {
      if (isOption(flag) || !flag.choices.empty()) script += fishLine(condition, flag);
    }
  }
  return script;
}

class CompletionCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    return {{"SHELL", "SHELL", "The shell", &shell_, {"bash", "zsh", "fish"}, true}};
  }

  int run() override {
    if (shell_ == "bash") writeResult({}, bashScript());
    if (shell_ == "zsh") writeResult({}, zshScript());
    if (shell_ == "fish") writeResult({}, fishScript());
    return kPassed;
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Subcommand> makeCompletionCommand() {
  return std::make_unique<CompletionCommand>();
}

}  // namespace layerlint::cli
