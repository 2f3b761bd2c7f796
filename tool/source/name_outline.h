#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "graph/symbol_index.h"

// What the text of a file says about names, in every branch and without a parse. It errs toward too
// many names, since each can only keep an include.

namespace layerlint {

/// Calls `visit` for each identifier in code, in a condition or in a macro's body.
void forEachName(std::string_view source,
                 const std::function<void(std::size_t offset, NameHash name)>& visit);

/// Fills `declared`, `definedMacros`, `testedMacros`, `pragmas` and, for a #pragma that outlasts
/// the file, `effect`. `guard` is left out of the macros.
FileSymbols outlineNames(std::string_view source, std::string_view guard);

}  // namespace layerlint
