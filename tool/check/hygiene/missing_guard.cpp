#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "check/check_functions.h"
#include "check/hygiene/guard_style.h"
#include "check/hygiene/headers.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool looksLikeGuard(std::string_view macro) {
  const std::string name = lowerCase(macro.substr(0, macro.find_last_not_of('_') + 1));
  constexpr std::string_view kEndings[] = {"_h", "_hh", "_hpp", "_hxx", "included", "guard"};
  return std::ranges::any_of(kEndings, [&](auto ending) { return name.ends_with(ending); });
}

std::string lettersOf(std::string_view text) {
  std::string letters = lowerCase(text);
  std::erase_if(letters, [](char character) { return !llvm::isAlnum(character); });
  return letters;
}

bool isNamedAfter(std::string_view macro, const File& header) {
  const std::string_view name = fileName(header.name);
  return lettersOf(macro).find(lettersOf(name.substr(0, name.find('.')))) != std::string::npos;
}

/// Whether `macro` has a word that turns something on or off, and `other` lacks it: HAVE_ZLIB_H
/// beside NEED_ZLIB_H, or NDEBUG beside DEBUG.
bool isSwitchBeside(std::string_view macro, std::string_view other) {
  constexpr std::string_view kSwitches[] = {
      "no",   "not",  "have",    "has",    "need",    "needs",   "want",     "use",
      "skip", "with", "without", "enable", "enabled", "disable", "disabled", "missing"};
  const std::string name = lowerCase(macro);
  const std::string otherName = lowerCase(other);
  const std::vector<std::string_view> otherWords = split(otherName, '_');
  const auto isInOther = [&](std::string_view word) {
    return !word.empty() && std::ranges::count(otherWords, word) != 0;
  };
  return std::ranges::any_of(split(name, '_'), [&](std::string_view word) {
    const auto negates = [&](std::string_view prefix) {
      return word.starts_with(prefix) && isInOther(word.substr(prefix.size()));
    };
    return !isInOther(word) && (std::ranges::count(kSwitches, word) != 0 || negates("no") ||
                                (negates("n") && !looksLikeGuard(macro)));
  });
}

/// `#ifndef NO_LOG` with `#define HAS_LOG` is a switch, not a misspelt guard.
bool readsAsMisspeltGuard(const File& header) {
  const GuardInfo& guardInfo = header.text->guardInfo;
  const std::string& tested = guardInfo.testedMacro;
  const std::string& defined = guardInfo.definedMacro;
  if (isSwitchBeside(tested, defined) || isSwitchBeside(defined, tested)) return false;
  const bool testsGuard = looksLikeGuard(tested);
  const bool definesGuard = looksLikeGuard(defined);
  const bool hasItsName = isNamedAfter(tested, header) || isNamedAfter(defined, header);
  const std::size_t distance = llvm::StringRef(tested).edit_distance_insensitive(defined);
  if (testsGuard && definesGuard && guardInfo.declares && hasItsName) return true;
  if (testsGuard || definesGuard) return 2 * distance <= tested.size();
  return guardInfo.declares && hasItsName && distance <= 2;
}

Fix replacing(Position at, const std::string& wrong, const std::string& right, Intent intent) {
  const Position end = {at.line, at.column + static_cast<std::uint32_t>(wrong.size())};
  return {concat("Write '", right, "'"), {{at, end, right}}, std::move(intent)};
}

class GuardChecker {
 public:
  explicit GuardChecker(const CheckContext& context) : graph_(context.graph), writer_(context) {}

  bool hasMisspeltGuard(const File& header) const {
    if (header.text->guardInfo.guard != GuardInfo::Guard::Mismatched) return false;
    // `#ifndef _STDINT_H` with `#define MY_STDINT_H` stands in for a header of the system.
    const auto isGuardedByIt = [&](const File& file) {
      return !file.isProject() && file.text != nullptr &&
             file.text->guard == header.text->guardInfo.testedMacro;
    };
    return readsAsMisspeltGuard(header) && std::ranges::none_of(graph_.files(), isGuardedByIt);
  }

  Finding mismatched(const File& header) {
    const GuardInfo& guardInfo = header.text->guardInfo;
    Finding finding = {
        .location = {header.path, guardInfo.tested,
                     static_cast<std::uint32_t>(guardInfo.testedMacro.size())},
        .message = concat("the include guard tests '", guardInfo.testedMacro, "' but defines '",
                          guardInfo.definedMacro, "', so it guards nothing"),
        .notes = {{.location = {header.path, guardInfo.defined,
                                static_cast<std::uint32_t>(guardInfo.definedMacro.size())},
                   .message = concat("'", guardInfo.definedMacro, "' is defined here")}},
        .identity = {.subject = header.name}};
    // The macro that stays must guard no other file, and the one that goes must be tested nowhere.
    const bool isNeededElsewhere =
        !writer_.isTaken(guardInfo.definedMacro) && isTestedAnywhere(guardInfo.definedMacro);
    if (!isNeededElsewhere && writer_.take(guardInfo.testedMacro)) {
      finding.fix = replacing(guardInfo.defined, guardInfo.definedMacro, guardInfo.testedMacro,
                              {.addsGuard = true,
                               .addedMacro = guardInfo.testedMacro,
                               .removedMacro = guardInfo.definedMacro});
    } else if (writer_.take(guardInfo.definedMacro)) {
      finding.fix = replacing(guardInfo.tested, guardInfo.testedMacro, guardInfo.definedMacro,
                              {.addsGuard = true,
                               .removedMacro = guardInfo.testedMacro,
                               .testedMacro = guardInfo.definedMacro});
    }
    return finding;
  }

  static Finding partial(const File& header) {
    return {.location = {header.path, header.text->guardInfo.declaration},
            .message = concat("this code lies outside the include guard '",
                              header.text->guardMacro(), "'; move the #endif below it"),
            .identity = {.subject = header.name}};
  }

  Finding unguarded(const File& header) {
    return {.location = {header.path, {1, 1}},
            .message = concat(header.name, " has no include guard"),
            .identity = {.subject = header.name},
            .fix = writer_.guardFor(header)};
  }

 private:
  bool isTestedAnywhere(std::string_view macro) {
    if (conditions_.empty()) {
      for (const File& file : graph_.files()) {
        if (!file.isProject() || file.text == nullptr) continue;
        for (const Branch& branch : file.text->branches) {
          if (branch.line != file.text->guardInfo.tested.line)
            conditions_ += branch.directive + '\n';
        }
      }
    }
    return conditions_.find(macro) != std::string::npos;
  }

  const Graph& graph_;
  GuardWriter writer_;
  std::string conditions_;
};

}  // namespace

std::vector<Finding> findMissingGuards(const CheckContext& context) {
  const Graph& graph = context.graph;
  GuardChecker checker(context);
  std::vector<Finding> findings;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (!file.isProject() || file.compiled || file.text == nullptr || context.excluded[id])
      continue;
    const GuardInfo& guardInfo = file.text->guardInfo;
    if (file.text->pragmaOnce || guardInfo.guard == GuardInfo::Guard::Whole) continue;
    if (checker.hasMisspeltGuard(file) && hasHeaderName(file)) {
      findings.push_back(checker.mismatched(file));
    } else if (guardInfo.declares && isOrdinaryHeader(graph, id) && !isOnlyImported(graph, file)) {
      findings.push_back(guardInfo.guard == GuardInfo::Guard::Partial ? GuardChecker::partial(file)
                                                                      : checker.unguarded(file));
    }
  }
  return findings;
}

}  // namespace layerlint
