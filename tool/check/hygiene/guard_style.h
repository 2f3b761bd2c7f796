#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

namespace layerlint {

/// Makes fixes that add an include guard, as guard-name demands it, or else in the style of the
/// nearest guarded headers.
class GuardWriter {
 public:
  explicit GuardWriter(const CheckContext& context) : context_(context) {}

  /// No two fixes of one GuardWriter use the same macro.
  Fix guardFor(const File& header);
  /// The edit that closes a new guard at the end of the header.
  Edit endifFor(const File& header, std::string_view macro);
  /// What follows the word `endif`, such as " // MACRO". It may be empty.
  std::string endifCommentFor(const File& header, std::string_view macro);

  /// Whether the macro guards a file of the graph, or was reserved for a fix.
  bool isTaken(std::string_view macro);
  /// Reserves the macro. Returns false if it was taken already.
  bool take(std::string_view macro);

 private:
  struct Style {
    std::string_view prefix;
    std::string_view suffix;
    bool hasFolders = true;
    std::string_view base;     ///< The folder from which the path is taken.
    bool splitsWords = false;  ///< FooBar becomes FOO_BAR.
    bool hasExtension = true;

    std::string macroFor(std::string_view name) const;
    auto operator<=>(const Style&) const = default;
  };

  static bool readStyle(const File& header, Style& style);
  std::vector<const File*> modelsFor(const File& header);
  std::string_view patternFor(const File& header) const;
  bool hasCopy(const File& header);
  std::string freeMacro(const File& header, Style style);

  const CheckContext& context_;
  std::vector<const File*> guarded_;  ///< Sorted by name.
  bool hasGuarded_ = false;
  std::unordered_set<std::uint64_t> taken_;               ///< Hashes.
  std::unordered_map<std::uint64_t, unsigned> contents_;  ///< How many files have each hash.
};

}  // namespace layerlint
