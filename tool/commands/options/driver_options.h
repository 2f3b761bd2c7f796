#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace layerlint {

enum class OptionGrammar : std::uint8_t { Gcc, Cl, Cc1 };

struct DriverOption {
  /// The option's group in Clang's option table, simplified.
  enum class Group : std::uint8_t {
    Input,     ///< No option, but a file.
    Unknown,   ///< Not in Clang's table.
    NoEffect,  ///< Actions, diagnostics, debug information, dependency files, linking, and ignored.
    Switch,    ///< Most of the -f options.
    Cl,        ///< cl's own.
    Other,
  };

  Group group = Group::Other;
  /// The canonical name: "-I" also for `--include-directory=` and cl's `/I`. Empty for an input
  /// file, and for an option that Clang does not know.
  std::string name;
  std::vector<std::string> values;
  std::vector<std::string> written;  ///< The option's arguments, as written.
  std::string wrapper;               ///< The option that passed this one on, if any: "-Xclang".
};

/// Parses a compiler's arguments with the option table of Clang's driver.
std::vector<DriverOption> parseDriverOptions(const std::vector<std::string>& arguments,
                                             OptionGrammar grammar);

}  // namespace layerlint
