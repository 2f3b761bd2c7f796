#include "config/builtin_checks.h"

#include <algorithm>

namespace layerlint {

std::span<const BuiltinCheck> builtinChecks() {
  using enum Severity;
  static constexpr BuiltinCheck kChecks[] = {
#define BUILTIN_CHECK(NAME, FUNCTION, SUMMARY, ...) \
  {.name = (NAME), .summary = (SUMMARY), __VA_ARGS__},
#include "config/builtin_checks.def"
  };
  return kChecks;
}

const BuiltinCheck* findBuiltinCheck(std::string_view name) {
  const auto checks = builtinChecks();
  const auto found = std::ranges::find(checks, name, &BuiltinCheck::name);
  return found != checks.end() ? &*found : nullptr;
}

bool checkHas(std::string_view name, bool BuiltinCheck::* property) {
  const BuiltinCheck* check = findBuiltinCheck(name);
  return check != nullptr && check->*property;
}

}  // namespace layerlint
