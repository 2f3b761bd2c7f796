#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace layerlint {

enum class OptionGrammar : std::uint8_t { Gcc, Cl, Cc1 };

struct DriverOption {
  /// What the groups of Clang's option table say of it.
  enum class Group : std::uint8_t {
    Input,     ///< No option, but a file.
    Unknown,   ///< Clang does not have it.
    NoEffect,  ///< Actions, diagnostics, debug information, dependency files, linking, and ignored.
    Switch,    ///< Most of the -f options.
    Cl,        ///< cl's own.
    Other,
  };

  Group group = Group::Other;
  /// One name for all the ways to write it: "-I" for `--include-directory=` and cl's `/I` too.
  /// Empty for an input file, and for an option that Clang does not know.
  std::string name;
  std::vector<std::string> values;
  std::vector<std::string> written;  ///< The arguments that it was made of.
  std::string wrapper;               ///< The option that it was a value of, if any: "-Xclang".
};

/// Parses a compiler's arguments with the option table of Clang's driver.
std::vector<DriverOption> parseDriverOptions(const std::vector<std::string>& arguments,
                                             OptionGrammar grammar);

}  // namespace layerlint
