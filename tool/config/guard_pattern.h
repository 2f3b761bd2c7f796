#pragma once

#include <span>
#include <string>
#include <string_view>

// The `pattern` of the check guard-name, such as "ACME_{PATH}".

namespace layerlint {

constexpr std::string_view kPragmaOncePattern = "pragma-once";

/// What is wrong with the pattern, and the remedy. Empty if it is valid.
std::string problemInGuardPattern(std::string_view pattern);

/// The macro for a header, whose path is taken from the deepest of `bases` that holds it, or else
/// from the root. The pattern is valid, and not kPragmaOncePattern.
std::string guardMacroFor(std::string_view pattern, std::string_view name,
                          std::span<const std::string> bases = {});

/// The deepest of `bases` that holds the file; null if none does. An empty base is the root.
const std::string* deepestBaseOf(std::string_view name, std::span<const std::string> bases);

}  // namespace layerlint
