#include <algorithm>
#include <map>
#include <tuple>

#include "check/check_functions.h"
#include "check/hygiene/headers.h"
#include "check/hygiene/include_lines.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// How many of a file's include lines, up to some line, follow a #define, an #undef or code.
struct PrefixCounts {
  std::uint32_t defines = 0;
  std::uint32_t undefs = 0;
  std::uint32_t code = 0;

  bool operator==(const PrefixCounts&) const = default;
};

enum class Repeat { MayMatter, LooksRedundant, IsRedundant };

class DuplicateFinder {
 public:
  explicit DuplicateFinder(const Graph& graph) : graph_(graph) {}

  void visit(IncludeId id) {
    const Include& include = graph_.include(id);
    const IncludeLine& line = *graph_.lineOf(include);
    const SourceText& text = *graph_.file(include.from).text;
    if (line.keyword == IncludeLine::Keyword::IncludeNext || text.guardInfo.isGenerated) return;
    if (include.from != file_) start(include.from, text);
    // A line that resolves to several files duplicates only a line with the same spelling.
    const std::string_view spelling =
        hasSeveralTargets(graph_, id) ? line.spelling : std::string_view();
    for (std::uint32_t branch = line.branch;; branch = text.branches[branch].parent) {
      const auto first = firstIncludes_.find({include.to, spelling, branch});
      if (first != firstIncludes_.end() && report(*first->second, include)) return;
      if (branch == kNone) break;
    }
    firstIncludes_[{include.to, spelling, line.branch}] = &include;
  }

  std::vector<Finding> findings;

 private:
  void start(FileId file, const SourceText& text) {
    file_ = file;
    firstIncludes_.clear();
    prefixCounts_.clear();
    PrefixCounts counts;
    for (const IncludeLine& line : text.includes) {
      counts.defines += line.setting.followsDefine ? 1 : 0;
      counts.undefs += line.setting.followsUndef ? 1 : 0;
      counts.code += line.setting.followsCode ? 1 : 0;
      prefixCounts_.push_back(counts);
    }
  }

  Repeat classify(const Include& first, const Include& second) {
    const auto [known, isNew] = isForManyTimes_.try_emplace(second.to);
    if (isNew) known->second = isMeantForManyTimes(graph_, second.to);
    if (known->second) return Repeat::MayMatter;
    const PrefixCounts& before = prefixCounts_[first.line];
    const PrefixCounts& after = prefixCounts_[second.line];
    const SourceText* header = graph_.file(second.to).text.get();
    if (header != nullptr && header->pragmaOnce) return Repeat::IsRedundant;
    if (header == nullptr || header->guardInfo.guard != GuardInfo::Guard::Whole) {
      return before == after ? Repeat::LooksRedundant : Repeat::MayMatter;
    }
    // Directives outside the guard may look at new macros, and the guard may be undefined.
    const bool hasSameMacros = before.undefs == after.undefs &&
                               (!header->guard.empty() || before.defines == after.defines);
    return hasSameMacros ? Repeat::IsRedundant : Repeat::MayMatter;
  }

  bool report(const Include& first, const Include& second) {
    const Repeat repeat = classify(first, second);
    if (repeat == Repeat::MayMatter) return false;
    Finding& finding = findings.emplace_back(
        findingOn(graph_, second, concat(graph_.file(second.to).name, " is already included")));
    finding.notes.push_back(
        {.location = graph_.locationOf(first), .message = "first included here"});
    const IncludeLine& line = *graph_.lineOf(second);
    // Without the include, an allow comment above it would apply to the next line.
    const bool hasComment = std::ranges::count(graph_.file(file_).text->allowComments,
                                               line.hashLine, &AllowComment::line) != 0;
    if (repeat == Repeat::IsRedundant && !line.setting.sharesItsLine && !hasComment &&
        line.length == line.spelling.size() + 2) {
      finding.fix = {"Remove the include", {{{line.hashLine, 1}, {line.position.line + 1, 1}, ""}}};
      const SourceText& header = *graph_.file(second.to).text;
      if (!header.pragmaOnce) finding.fix.intent.keptMacro = header.guardMacro();
    }
    return true;
  }

  const Graph& graph_;
  FileId file_ = kNone;
  std::map<std::tuple<FileId, std::string_view, std::uint32_t>, const Include*> firstIncludes_;
  std::vector<PrefixCounts> prefixCounts_;  ///< By line.
  std::map<FileId, bool> isForManyTimes_;
};

}  // namespace

std::vector<Finding> findDuplicateIncludes(const CheckContext& context) {
  DuplicateFinder finder(context.graph);
  for (const IncludeId id : oneIncludePerLine(context)) finder.visit(id);
  return std::move(finder.findings);
}

}  // namespace layerlint
