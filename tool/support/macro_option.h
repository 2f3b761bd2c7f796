#pragma once

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string_view>

namespace layerlint {

/// Whether the text is what a compiler's -D takes: NAME, NAME=value or NAME(parameters)=value.
inline bool isMacroOption(std::string_view text) {
  const std::string_view name = text.substr(0, text.find_first_of("=("));
  const auto isInName = [](char character) {
    return llvm::isAlnum(character) || character == '_' || character == '$' ||
           !llvm::isASCII(character);
  };
  return !name.empty() && !llvm::isDigit(name.front()) && std::ranges::all_of(name, isInName);
}

}  // namespace layerlint
