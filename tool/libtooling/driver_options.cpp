#include "commands/options/driver_options.h"

#include <llvm/Option/ArgList.h>

#include "libtooling/versions.h"

namespace layerlint {

namespace {

DriverOption::Group groupOf(const llvm::opt::Option& option) {
  using namespace driver_options;
  using Group = DriverOption::Group;
  if (option.getKind() == llvm::opt::Option::InputClass) return Group::Input;
  if (option.getKind() == llvm::opt::Option::UnknownClass) return Group::Unknown;
  for (const ID group : {OPT_Action_Group, OPT_Diag_Group, OPT_DebugInfo_Group, OPT_M_Group,
                         OPT_d_Group, OPT_Link_Group, OPT_pedantic_Group, OPT_cl_ignored_Group}) {
    if (option.matches(group)) return Group::NoEffect;
  }
  if (option.matches(OPT_f_Group) || option.matches(OPT_f_clang_Group)) return Group::Switch;
  return option.matches(OPT_cl_Group) ? Group::Cl : Group::Other;
}

}  // namespace

std::vector<DriverOption> parseDriverOptions(const std::vector<std::string>& arguments,
                                             OptionGrammar grammar) {
  static constexpr unsigned kVisibilities[] = {driver_options::ClangOption,
                                               driver_options::CLOption, driver_options::CC1Option};
  std::vector<const char*> pointers;
  pointers.reserve(arguments.size());
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  const llvm::opt::InputArgList parsed = getDriverOptTable().ParseArgs(
      pointers, missingIndex, missingCount,
      llvm::opt::Visibility(kVisibilities[static_cast<int>(grammar)]));

  std::vector<DriverOption> options;
  std::vector<std::size_t> starts;
  for (const llvm::opt::Arg* argument : parsed) {
    const llvm::opt::Option option = argument->getOption().getUnaliasedOption();
    const DriverOption::Group group = groupOf(option);
    const bool isKnown = group > DriverOption::Group::Unknown;
    options.push_back({group,
                       isKnown ? std::string(option.getPrefixedName()) : std::string(),
                       {argument->getValues().begin(), argument->getValues().end()}});
    starts.push_back(argument->getIndex());
  }
  if (missingCount != 0) {  // The last option lacks its value.
    options.push_back({DriverOption::Group::Unknown});
    starts.push_back(missingIndex);
  }
  starts.push_back(arguments.size());
  for (std::size_t index = 0; index < options.size(); ++index) {
    options[index].written.assign(arguments.data() + starts[index],
                                  arguments.data() + starts[index + 1]);
    // The parser passes over empty arguments.
    std::vector<std::string>& written = options[index].written;
    while (written.size() > 1 && written.back().empty()) written.pop_back();
  }
  return options;
}

}  // namespace layerlint
