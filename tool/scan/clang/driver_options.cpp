#include "scan/clang/driver_options.h"

#include <llvm/Option/ArgList.h>

#include "scan/clang/versions.h"

namespace layerlint::scan {

std::vector<DriverOption> parseDriverOptions(const std::vector<std::string>& arguments,
                                             bool isMsvc) {
  std::vector<const char*> pointers;
  pointers.reserve(arguments.size());
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  const llvm::opt::InputArgList parsed = getDriverOptTable().ParseArgs(
      pointers, missingIndex, missingCount,
      llvm::opt::Visibility(isMsvc ? driver_options::CLOption : driver_options::ClangOption));

  std::vector<DriverOption> options;
  std::vector<std::size_t> starts;
  for (const llvm::opt::Arg* argument : parsed) {
    const llvm::opt::Option option = argument->getOption().getUnaliasedOption();
    const bool isKnown = option.getKind() != llvm::opt::Option::InputClass &&
                         option.getKind() != llvm::opt::Option::UnknownClass;
    options.push_back({isKnown ? std::string(option.getPrefixedName()) : std::string(),
                       {argument->getValues().begin(), argument->getValues().end()}});
    starts.push_back(argument->getIndex());
  }
  starts.push_back(missingCount != 0 ? missingIndex : arguments.size());
  for (std::size_t index = 0; index < options.size(); ++index) {
    options[index].written.assign(arguments.data() + starts[index],
                                  arguments.data() + starts[index + 1]);
  }
  return options;
}

}  // namespace layerlint::scan
