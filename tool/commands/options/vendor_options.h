#pragma once

#include <string>
#include <utility>
#include <vector>

#include "commands/compilers/compiler_names.h"

namespace layerlint {

/// A compiler's options in GCC's spelling, as far as there is one.
struct TranslatedOptions {
  std::vector<std::string> arguments;
  std::vector<std::string> unfollowed;  ///< Vendor options that may affect preprocessing.
};

/// Translates the options of nvcc and of the compilers of TI, IAR and Arm. `arguments` start with
/// the program, and the result does not. Options known not to affect preprocessing are dropped.
TranslatedOptions translateOptions(const std::vector<std::string>& arguments,
                                   CompilerFamily family);

/// The response file that the argument at `at` names in that family's syntax, and the number of
/// arguments that the reference takes up: 0 if there is no response file.
std::pair<std::string, std::size_t> responseFileAt(const std::vector<std::string>& arguments,
                                                   std::size_t at, CompilerFamily family);

}  // namespace layerlint
