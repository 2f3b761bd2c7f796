#include "check/check_functions.h"

namespace layerlint {

CheckFunction& functionOf(const BuiltinCheck& check) {
  static constexpr CheckFunction* kFunctions[] = {
#define BUILTIN_CHECK(NAME, FUNCTION, ...) FUNCTION,
#include "config/builtin_checks.def"
  };
  return *kFunctions[&check - builtinChecks().data()];
}

}  // namespace layerlint
