#include "commands/options/wrapped_options.h"

#include <algorithm>

namespace layerlint {

std::vector<DriverOption> unwrapOptions(const std::vector<std::string>& arguments,
                                        OptionGrammar grammar) {
  std::vector<DriverOption> options;
  const auto addWrapped = [&](const std::vector<std::string>& words, OptionGrammar inner,
                              const std::string& wrapper) {
    for (DriverOption& option : parseDriverOptions(words, inner)) {
      option.wrapper = wrapper;
      options.push_back(std::move(option));
    }
  };

  std::vector<DriverOption> outer = parseDriverOptions(arguments, grammar);
  // Each -arch is a separate compilation. Only the first is scanned.
  const auto firstArch = std::ranges::find(outer, "-arch", &DriverOption::name);
  const std::string arch = firstArch != outer.end() ? firstArch->values[0] : "";
  std::vector<std::string> forDriver;
  std::vector<std::string> forPreprocessor;
  std::vector<std::string> forFrontEnd;
  for (DriverOption& option : outer) {
    const std::vector<std::string>& values = option.values;
    if (option.name == "/clang:") {
      forDriver.push_back(values[0]);
    } else if (option.name == "-Wp," || option.name == "-Xpreprocessor") {
      forPreprocessor.insert(forPreprocessor.end(), values.begin(), values.end());
    } else if (option.name == "-Xclang") {
      forFrontEnd.push_back(values[0]);
    } else if (option.name == "-Xarch_host" || (option.name == "-Xarch_" && values[0] == arch)) {
      addWrapped({values.back()}, OptionGrammar::Gcc, "");
    } else if (option.name != "-Xarch_device" && (option.name != "-Xarch_" || arch.empty())) {
      options.push_back(std::move(option));
    }
  }
  addWrapped(forDriver, OptionGrammar::Gcc, "/clang:");
  addWrapped(forPreprocessor, OptionGrammar::Gcc, "-Xpreprocessor");
  addWrapped(forFrontEnd, OptionGrammar::Cc1, "-Xclang");
  return options;
}

}  // namespace layerlint
