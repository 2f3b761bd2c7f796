#include <algorithm>

#include "cli/command.h"
#include "cli/console.h"
#include "config/builtin_checks.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

std::string listOfChecks() {
  std::size_t longest = 0;
  for (const BuiltinCheck& check : builtinChecks()) longest = std::max(longest, check.name.size());
  std::string list;
  for (const BuiltinCheck& check : builtinChecks()) {
    constexpr std::string_view kDefaults[] = {"off      ", "warning  ", "error    "};
    list += concat(check.name, std::string(longest + 2 - check.name.size(), ' '),
                   kDefaults[static_cast<int>(check.byDefault)], check.summary, '\n');
  }
  return list;
}

Error unknownCheck(std::string_view name) {
  std::vector<std::string> names;
  for (const BuiltinCheck& check : builtinChecks()) names.emplace_back(check.name);
  const std::string nearest = nearestSpelling(name, names);
  return Error(concat(
      "there is no built-in check '", name, "'; ",
      nearest.empty() ? "'layerlint explain' lists them, and a rule of your own is explained by "
                        "its 'reason' in the rules file"
                      : concat("did you mean '", nearest, "'?")));
}

class ExplainCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    return {{"NAME", "CHECK", "A built-in check; without one, they are listed", &name_}};
  }

  int run() override {
    if (name_.empty()) {
      writeResult("", listOfChecks());
      return kPassed;
    }
    if (findBuiltinCheck(name_) == nullptr) throw unknownCheck(name_);
    const std::string page = joinPath(dataPath("docs"), concat("checks/", name_, ".md"));
    std::string reason;
    const std::optional<std::string> text = tryReadFile(page, kMebibyte, &reason);
    if (!text) {
      throw Error(concat("cannot read the manual's page '", page, "': ", reason,
                         "; install layerlint again, with its share/layerlint folder"));
    }
    writeResult("", *text);
    return kPassed;
  }

 private:
  std::string name_;
};

}  // namespace

std::unique_ptr<Subcommand> makeExplainCommand() {
  return std::make_unique<ExplainCommand>();
}

}  // namespace layerlint::cli
