#pragma once

#include <span>
#include <string_view>

#include "config/severity.h"

namespace layerlint {

/// A row of builtin_checks.def. Code that treats some checks differently tests one of these
/// properties, never a check's name.
struct BuiltinCheck {
  std::string_view name;
  std::string_view summary;
  Severity byDefault = Severity::Off;
  /// The severity that `layerlint init` proposes. Off leaves the check out of the proposal.
  Severity inInit = Severity::Off;
  /// The check does not run under --no-scan.
  bool needsScan = true;
  /// The check reads Graph::parses or Graph::symbols, so files are parsed while it is on. The
  /// language server runs such a check in the background.
  bool needsParse = false;
  /// The check reads Graph::symbols, so sources are indexed while it is on. It `needsParse` too.
  bool needsSymbols = false;
  /// The check reports the headers that fail to parse. While none such is on, a notice does.
  bool reportsParseErrors = false;
  /// The check looks at the include lines of excluded files, which the scan otherwise skips.
  bool readsExcludedFiles = false;
  /// The check can offer a fix, so --fix says how many of its findings had none.
  bool hasFixes = false;
  /// The findings are about dependencies, and `layerlint graph` highlights their edges.
  bool marksEdges = false;
  /// The findings are about suppressions. The check runs after all others, malformed allow comments
  /// are reported under its name, and editors do not offer to suppress it.
  bool checksSuppressions = false;
  /// The findings are includes that could go. Editors fade them, and `layerlint cost` marks them.
  bool findsUnusedIncludes = false;
};

/// In the order of the table.
std::span<const BuiltinCheck> builtinChecks();

/// Null if there is no such check, as for the name of a rule.
const BuiltinCheck* findBuiltinCheck(std::string_view name);

/// Whether `name` is a built-in check that has the property.
bool checkHas(std::string_view name, bool BuiltinCheck::* property);

}  // namespace layerlint
