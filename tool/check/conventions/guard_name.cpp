#include <optional>

#include "check/check_functions.h"
#include "check/conventions/guards.h"
#include "check/hygiene/guard_style.h"
#include "check/hygiene/headers.h"
#include "config/guard_pattern.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kGuardName = "guard-name";

Edit replacement(Position at, std::size_t length, std::string text) {
  return {at, {at.line, at.column + static_cast<std::uint32_t>(length)}, std::move(text)};
}

Edit lineReplacement(std::uint32_t first, std::uint32_t last, std::string text) {
  return {{first, 1}, {last + 1, 1}, std::move(text)};
}

class GuardNameChecker {
 public:
  explicit GuardNameChecker(const CheckContext& context)
      : context_(context),
        writer_(context),
        pattern_(context.rules.valueOf(kGuardName, "pattern").text()),
        bases_(context.rules.valueOf(kGuardName, "base").items),
        wantsComment_(context.rules.valueOf(kGuardName, "endif-comment").isTrue()) {}

  std::optional<Finding> check(FileId id) {
    const File& header = context_.graph.file(id);
    const SourceText& text = *header.text;
    const bool wantsPragma = pattern_ == kPragmaOncePattern;
    if (pattern_.empty() || (wantsPragma && text.pragmaOnce)) return std::nullopt;
    const std::string wanted = wantsPragma ? "" : guardMacroFor(pattern_, header.name, bases_);
    const std::string_view macro = guardNameOf(text);
    if (macro.empty()) return text.pragmaOnce ? hasPragma(header, wanted) : hasNone(id, wanted);
    // A file that is read many times, or in parts, has tests that only look like a guard.
    if (text.guardInfo.isRepeatable && (wantsPragma || text.guard.empty())) return std::nullopt;
    if (wantsPragma) return hasMacro(header);
    if (macro != wanted) return hasOtherName(header, wanted);
    return wantsComment_ && !namesItsMacro(text) ? lacksComment(header) : std::optional<Finding>();
  }

 private:
  static bool namesItsMacro(const SourceText& text) {
    return text.guardInfo.endComment != GuardInfo::Comment::None &&
           text.guardInfo.endNameLength == text.guardMacro().size();
  }

  static Finding findingAt(const File& header, Position position, std::size_t length,
                           std::string message) {
    return {.location = {header.path, position, static_cast<std::uint32_t>(length)},
            .message = std::move(message),
            .identity = {.subject = header.name}};
  }

  /// Makes the comment after the guard's #endif name `macro`.
  void addCommentEdit(const File& header, const std::string& macro, Fix& fix) {
    const GuardInfo& guardInfo = header.text->guardInfo;
    if (guardInfo.endName.line != 0) {
      fix.edits.push_back(replacement(guardInfo.endName, guardInfo.endNameLength, macro));
    } else if (wantsComment_ && guardInfo.isEndifBare) {
      fix.edits.push_back(replacement(guardInfo.endif, 0, writer_.endifCommentFor(header, macro)));
    }
  }

  Finding hasOtherName(const File& header, const std::string& wanted) {
    const GuardInfo& guardInfo = header.text->guardInfo;
    const std::string macro(header.text->guardMacro());
    Finding finding =
        findingAt(header, guardInfo.tested, macro.size(),
                  concat("the include guard is '", macro, "'; name it '", wanted, '\''));
    if (guardInfo.defined.line == 0 || !writer_.take(wanted)) return finding;
    finding.fix = {concat("Rename the guard to ", wanted),
                   {replacement(guardInfo.tested, macro.size(), wanted),
                    replacement(guardInfo.defined, macro.size(), wanted)},
                   {.addedMacro = wanted, .removedMacro = macro}};
    addCommentEdit(header, wanted, finding.fix);
    return finding;
  }

  Finding lacksComment(const File& header) {
    const std::string macro(header.text->guardMacro());
    Finding finding = findingAt(header, {header.text->guardInfo.endif.line, 1}, 0,
                                concat("the guard's #endif needs a comment with '", macro, '\''));
    finding.fix.title = concat("Name ", macro, " after the #endif");
    addCommentEdit(header, macro, finding.fix);
    return finding;
  }

  Finding hasPragma(const File& header, const std::string& wanted) {
    const GuardInfo& guardInfo = header.text->guardInfo;
    const std::uint32_t line = guardInfo.once.line;
    Finding finding =
        findingAt(header, line != 0 ? guardInfo.once : Position{1, 1}, 0,
                  concat("write the include guard '", wanted, "' in place of #pragma once"));
    if (line == 0 || !writer_.take(wanted)) return finding;
    finding.fix = {
        concat("Write the guard ", wanted),
        {lineReplacement(line, line, concat("#ifndef ", wanted, "\n#define ", wanted, '\n')),
         writer_.endifFor(header, wanted)},
        {.addedMacro = wanted}};
    return finding;
  }

  static Finding hasMacro(const File& header) {
    const GuardInfo& guardInfo = header.text->guardInfo;
    const std::string macro(header.text->guardMacro());
    Finding finding =
        findingAt(header, guardInfo.tested, macro.size(),
                  concat("write #pragma once in place of the include guard '", macro, '\''));
    if (!guardInfo.isRemovable || guardInfo.declares) return finding;
    const std::uint32_t last = guardInfo.endif.line;
    finding.fix = {
        "Write #pragma once",
        {lineReplacement(guardInfo.tested.line, guardInfo.defined.line, "#pragma once\n"),
         lineReplacement(guardInfo.endifFollowsBlank ? last - 1 : last, last, "")},
        {.removedMacro = macro}};
    return finding;
  }

  std::optional<Finding> hasNone(FileId id, const std::string& wanted) {
    const File& header = context_.graph.file(id);
    const GuardInfo& guardInfo = header.text->guardInfo;
    if (guardInfo.guard == GuardInfo::Guard::Whole || !isOrdinaryHeader(context_.graph, id) ||
        isOnlyImported(context_.graph, header)) {
      return std::nullopt;
    }
    const Rules& rules = context_.rules;
    if (guardInfo.declares && rules.severityOf("missing-guard") >= rules.severityOf(kGuardName)) {
      return std::nullopt;
    }
    Finding finding =
        findingAt(header, {1, 1}, 0,
                  concat(header.name, " needs ",
                         wanted.empty() ? "#pragma once" : "the include guard '" + wanted + '\''));
    if (guardInfo.guard == GuardInfo::Guard::None) finding.fix = writer_.guardFor(header);
    return finding;
  }

  const CheckContext& context_;
  GuardWriter writer_;
  std::string_view pattern_;
  const std::vector<std::string>& bases_;
  bool wantsComment_;
};

}  // namespace

std::vector<Finding> findMisnamedGuards(const CheckContext& context) {
  GuardNameChecker checker(context);
  std::vector<Finding> findings;
  for (FileId id = 0; id < context.graph.files().size(); ++id) {
    if (context.excluded[id] || !isProjectHeader(context.graph.file(id))) continue;
    if (std::optional<Finding> finding = checker.check(id)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace layerlint
