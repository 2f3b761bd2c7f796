#include "cli/command_line.h"

#include <llvm/Config/llvm-config.h>

#include <CLI/CLI.hpp>

#include "cli/console.h"
#include "cli/subcommands.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Flag& flag, bool* target) {
  return app.add_flag(flag.names, *target, flag.help);
}

template <typename Value>
CLI::Option* declare(CLI::App& app, const Flag& flag, Value* target) {
  return app.add_option(flag.names, *target, flag.help)->take_last();
}

CLI::Option* declare(CLI::App& app, const Flag& flag, std::vector<std::string>* target) {
  CLI::Option* option = app.add_option(flag.names, *target, flag.help);
  // One value for each use, so that the FILES after an option stay FILES.
  return flag.names.starts_with('-') ? option->allow_extra_args(false) : option;
}

std::string overview() {
  std::string text = "Commands (see 'layerlint COMMAND --help'):\n";
  for (const SubcommandEntry& entry : subcommands()) {
    text +=
        concat("  ", entry.name, std::string(10 - std::min<std::size_t>(entry.name.size(), 9), ' '),
               entry.summary, '\n');
  }
  return text + "\nExit codes: 0 checked, no errors; 1 errors found; 2 could not check.";
}

[[noreturn]] void rejectArgument(const std::string& argument, const std::vector<Flag>& flags,
                                 std::string_view program) {
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    for (const std::string_view name : split(flag.names, ',')) names.emplace_back(name);
  }
  const std::string nearest = nearestSpelling(argument.substr(0, argument.find('=')), names);
  throw Error(concat("unknown argument '", argument, "'; ",
                     nearest.starts_with("--") ? concat("did you mean '", nearest, "'?")
                                               : concat("see '", program, " --help'")));
}

/// Takes the subcommand's name out of the arguments. Null if they name none.
const SubcommandEntry* takeSubcommand(std::vector<std::string>& arguments) {
  for (const SubcommandEntry& entry : subcommands()) {
    if (arguments.empty() || arguments.front() != entry.name) continue;
    arguments.erase(arguments.begin());
    return &entry;
  }
  return nullptr;
}

int printCMakeFolder() {
  const std::string folder = normalPath(dataPath("../cmake/layerlint"));
  if (!isRegularFile(joinPath(folder, "layerlintConfig.cmake"))) {
    throw Error(concat("the CMake package is not in '", folder,
                       "'; install layerlint again, and keep its folders bin and share together"));
  }
  writeResult({}, folder + '\n');
  return kPassed;
}

int parseAndRun(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const SubcommandEntry* named = takeSubcommand(arguments);
  const SubcommandEntry& entry = named != nullptr ? *named : subcommands()[0];
  const std::string program = named != nullptr ? concat("layerlint ", named->name) : "layerlint";
  CLI::App app(named != nullptr ? std::string(named->summary)
                                : "Holds a C++ project's includes to its layering rules.",
               program);
  if (named == nullptr) app.footer(overview());
  app.set_version_flag("--version",
                       concat("layerlint ", version(), " (Clang " LLVM_VERSION_STRING ")"),
                       "Print the version and exit");
  bool wantsCMakeFolder = false;
  if (&entry == subcommands().data()) declare(app, cmakeFolderFlag(), &wantsCMakeFolder);

  const std::unique_ptr<Subcommand> command = entry.make();
  const std::vector<Flag> flags = command->flags();
  for (const Flag& flag : flags) {
    CLI::Option* option =
        std::visit([&](auto* target) { return declare(app, flag, target); }, flag.target);
    option->type_name(flag.value)->required(flag.required);
    if (!flag.choices.empty()) option->check(CLI::IsMember(flag.choices));
  }

  try {
    std::ranges::reverse(arguments);  // CLI11 takes them in reverse order.
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    writeResult({}, app.help());
    return kPassed;
  } catch (const CLI::CallForVersion& request) {
    writeResult({}, concat(request.what(), '\n'));
    return kPassed;
  } catch (const CLI::ExtrasError&) {
    rejectArgument(app.remaining().at(0), flags, program);
  } catch (const CLI::ParseError& mistake) {
    throw Error(concat(mistake.what(), "; see '", program, " --help'"));
  }
  return wantsCMakeFolder ? printCMakeFolder() : command->run();
}

}  // namespace

Flag cmakeFolderFlag() {
  return {"--print-cmake-dir", "",
          "Print the folder of the CMake package, for layerlint_DIR, and exit"};
}

int runCommandLine(std::vector<std::string> arguments) {
  try {
    return parseAndRun(std::move(arguments));
  } catch (const Error& error) {
    printError(error, realPath(".").value_or(""));
  } catch (const std::bad_alloc&) {
    printStatus("error: out of memory; try fewer threads with -j");
  } catch (const std::exception& failure) {
    printStatus(concat("error: internal fault: ", failure.what(), "; please report it"));
  }
  return kCouldNotCheck;
}

}  // namespace layerlint::cli
