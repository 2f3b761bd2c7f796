#include <algorithm>
#include <optional>
#include <set>
#include <variant>

#include "check/check_functions.h"
#include "check/file_sets.h"
#include "check/hygiene/headers.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/respeller.h"
#include "graph/chains/translation_unit_view.h"
#include "graph/components.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// MSVC skips all that stands above a precompiled header, and GCC then ignores the header.
bool isPrecompiledName(std::string_view spelling) {
  const std::string name = lowerCase(fileName(spelling));
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  return stem == "stdafx" || stem == "precomp" || stem == "precompiled" || stem.ends_with("pch");
}

/// The include of a file's first line that has one, or null.
const Include* firstIncludeOf(const Graph& graph, FileId file, const auto& accepts) {
  const Include* first = nullptr;
  for (const IncludeId id : graph.file(file).includes) {
    const Include& include = graph.include(id);
    const IncludeLine* line = graph.lineOf(include);
    if (line == nullptr || line->isImport() || !isHop(include) || !accepts(include)) continue;
    if (first == nullptr || include.line < first->line) first = &include;
  }
  return first;
}

class OwnHeaderChecker {
 public:
  explicit OwnHeaderChecker(const CheckContext& context)
      : graph_(context.graph), components_(context.graph), respeller_(context.graph) {
    if (const auto& after = context.rules.valueOf("own-header-first", "after").set) {
      leaders_.push_back({nullptr, &context.sets.of(*after)});
    }
    for (const Rule& rule : context.rules.rules) {
      const auto* require = std::get_if<RequireRule>(&rule.kind);
      if (require == nullptr || !require->first || rule.severity == Severity::Off) continue;
      leaders_.push_back({&context.sets.of(require->files), &context.sets.of(require->include)});
    }
  }

  std::optional<Finding> check(FileId source) {
    if (components_.ownHeadersOf(source).empty()) return std::nullopt;
    const Include* first = firstIncludeOf(graph_, source, [&](const Include& include) {
      return !mayLead(include) || components_.isOwnHeaderOf(include.to, source);
    });
    if (first == nullptr || mayBeOwn(*first)) return std::nullopt;
    const Include* own =
        firstIncludeOf(graph_, source, [&](const Include& include) { return mayBeOwn(include); });
    return own != nullptr ? comesLate(*own, *first) : comesIndirectly(source, *first);
  }

 private:
  /// Headers that may stand above the own header: in some sources, or in all if that is null.
  struct Leaders {
    const FileSet* sources;
    const FileSet* headers;
  };

  bool mayLead(const Include& include) const {
    return isPrecompiledName(graph_.lineOf(include)->spelling) ||
           std::ranges::any_of(leaders_, [&](const Leaders& leaders) {
             return (leaders.sources == nullptr || leaders.sources->contains(include.from)) &&
                    leaders.headers->contains(include.to);
           });
  }

  /// A spelling that is not found, as with borrowed flags, counts if it fits an own header.
  bool mayBeOwn(const Include& include) const {
    const bool isMissing = graph_.file(include.to).kind == FileKind::Missing;
    return std::ranges::any_of(components_.ownHeadersOf(include.from), [&](FileId header) {
      return header == include.to || (isMissing && graph_.file(header).path.ends_with(
                                                       '/' + graph_.lineOf(include)->spelling));
    });
  }

  /// The line before which an include in `branch` would stand above `first`. 0 if `first` is not
  /// within that branch.
  static std::uint32_t lineAbove(const SourceText& text, const IncludeLine& first,
                                 std::uint32_t branch) {
    std::uint32_t line = first.hashLine;
    for (std::uint32_t inner = first.branch; inner != branch; inner = text.branches[inner].parent) {
      if (inner == kNone) return 0;
      line = text.branches[text.branches[inner].group].line;
    }
    return line;
  }

  /// An allow comment above the line would come to stand above another.
  static bool hasAllowComment(const SourceText& text, std::uint32_t line) {
    return std::ranges::any_of(text.allowComments, [&](const AllowComment& comment) {
      return comment.line == line && comment.position.line != line;
    });
  }

  /// The blank line keeps clang-format from sorting the include back among the others.
  static Fix insertion(std::uint32_t line, const IncludeLine& like) {
    const std::string header = delimited(like.form, like.spelling);
    const bool imports = like.keyword == IncludeLine::Keyword::Import;
    return {concat("Include ", header, " first"),
            {{{line, 1},
              {line, 1},
              concat(imports ? "#import " : "#include ", header, like.comment, "\n\n")}},
            {.kind = Intent::Kind::MovesInclude}};
  }

  std::optional<Finding> comesLate(const Include& own, const Include& first) const {
    const SourceText& text = *graph_.file(own.from).text;
    const IncludeLine& line = *graph_.lineOf(own);
    const std::uint32_t top = lineAbove(text, *graph_.lineOf(first), line.branch);
    if (top == 0 || line.setting.isNested || !isOrdinaryHeader(graph_, own.to)) return std::nullopt;
    Finding finding = findingOn(
        graph_, own,
        concat(graph_.file(own.to).name, " is this source's own header; include it first"));
    finding.notes.push_back(
        {.location = graph_.locationOf(first), .message = "this include comes before it"});
    if (line.length == line.spelling.size() + 2 && line.form != IncludeLine::Form::Macro &&
        line.keyword != IncludeLine::Keyword::IncludeNext && line.setting.canMove &&
        !hasAllowComment(text, top) && !hasAllowComment(text, line.hashLine)) {
      finding.fix = insertion(top, line);
      const std::uint32_t end = line.position.line + (line.setting.isBetweenBlanks ? 2 : 1);
      finding.fix.edits.push_back({{line.hashLine, 1}, {end, 1}, ""});
    }
    return finding;
  }

  /// Whether a chain of first includes leads to an own header, as from `x.cpp` through `x_p.h`.
  bool startsWithOwn(FileId source, const Include& first) const {
    std::set<FileId> visited;
    for (const Include* next = &first; next != nullptr && visited.insert(next->to).second;
         next = firstIncludeOf(graph_, next->to, [&](const Include& it) { return !mayLead(it); })) {
      if (components_.isOwnHeaderOf(next->to, source)) return true;
    }
    return false;
  }

  /// The nearest include of an own header among the project files that the source reads, or null.
  const Include* findIndirect(FileId source) const {
    std::set<FileId> visited = {source};
    std::vector<FileId> queue = {source};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const IncludeId id : graph_.file(queue[next]).includes) {
        const Include& include = graph_.include(id);
        if (!isActive(include) || dependsOnCommand(include) || include.isImport() ||
            include.line == kNone || !graph_.file(include.to).isProject()) {
          continue;
        }
        if (components_.isOwnHeaderOf(include.to, source)) return &include;
        if (visited.insert(include.to).second) queue.push_back(include.to);
      }
    }
    return nullptr;
  }

  /// A source that does not read the header at all may only happen to share its name.
  std::optional<Finding> comesIndirectly(FileId source, const Include& first) {
    const Include* indirect = startsWithOwn(source, first) ? nullptr : findIndirect(source);
    if (indirect == nullptr || !isOrdinaryHeader(graph_, indirect->to)) return std::nullopt;
    const File& file = graph_.file(source);
    const File& header = graph_.file(indirect->to);
    Finding finding = {
        .location = graph_.locationOf(first),
        .message = concat(header.name, " is this source's own header; include it first"),
        .notes = {{.location = graph_.locationOf(*indirect),
                   .message = "it is included only by way of other headers, as here"}},
        .touched = {header.path},
        .identity = {.subject = file.name, .object = header.name}};
    const Include wanted = {.from = source, .to = indirect->to};
    const IncludeLine& model = *graph_.lineOf(*indirect);
    IncludeLine line = {.form = model.form, .spelling = model.spelling};
    if (line.form == IncludeLine::Form::Macro ||
        !respeller_.finds(wanted, line.form, line.spelling)) {
      line = {.spelling = std::string(fileName(header.name))};
    }
    const std::uint32_t top = lineAbove(*file.text, *graph_.lineOf(first), kNone);
    if (respeller_.finds(wanted, line.form, line.spelling) && !hasAllowComment(*file.text, top)) {
      finding.fix = insertion(top, line);
    }
    return finding;
  }

  const Graph& graph_;
  Components components_;
  Respeller respeller_;
  std::vector<Leaders> leaders_;
};

}  // namespace

std::vector<Finding> findLateOwnHeaders(const CheckContext& context) {
  OwnHeaderChecker checker(context);
  std::vector<Finding> findings;
  for (FileId id = 0; id < context.graph.files().size(); ++id) {
    if (context.excluded[id] || context.graph.file(id).text == nullptr) continue;
    if (std::optional<Finding> finding = checker.check(id)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace layerlint
