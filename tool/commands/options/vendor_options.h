#pragma once

#include <string>
#include <utility>
#include <vector>

#include "commands/compilers/compiler_names.h"

namespace layerlint {

/// A compiler's options in GCC's spelling, as far as there is one.
struct TranslatedOptions {
  std::vector<std::string> arguments;
  std::vector<std::string> unfollowed;  ///< The vendor's own, which may bear on preprocessing.
};

/// For nvcc and the compilers of TI, IAR and Arm. `arguments` start with the program, and the
/// result does not. Options that are known not to bear on preprocessing are left out.
TranslatedOptions translateOptions(const std::vector<std::string>& arguments,
                                   CompilerFamily family);

/// The response file that the argument at `at` names, in the spelling of that family, and how many
/// arguments that takes: 0 if it names none.
std::pair<std::string, std::size_t> responseFileAt(const std::vector<std::string>& arguments,
                                                   std::size_t at, CompilerFamily family);

}  // namespace layerlint
