#include <algorithm>
#include <optional>

#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/respeller.h"
#include "config/guard_pattern.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kIncludeStyle = "include-style";

class StyleChecker {
 public:
  explicit StyleChecker(const CheckContext& context)
      : context_(context),
        graph_(context.graph),
        respeller_(context.graph),
        project_(formOf("project")),
        outside_(formOf("outside")),
        bases_(context.rules.valueOf(kIncludeStyle, "base").items) {}

  std::optional<Finding> check(IncludeId id) {
    const Include& include = graph_.include(id);
    const IncludeLine& line = *graph_.lineOf(include);
    const bool hasOneMeaning =
        !hasSeveralTargets(graph_, id) && line.keyword != IncludeLine::Keyword::IncludeNext;
    const IncludeLine::Form form = wantedForm(id).value_or(line.form);
    const std::string* base = hasOneMeaning ? missedBase(include, line, form) : nullptr;
    if (form == line.form && base == nullptr) return std::nullopt;

    std::string_view spelling =
        base != nullptr ? pathFrom(*base, graph_.file(include.to).name) : line.spelling;
    bool isFound = !hasOneMeaning || respeller_.finds(include, form, spelling);
    if (!isFound && base == nullptr) {
      // A header beside its includer needs a longer name in angle brackets.
      const std::string_view other = respeller_.spellingFor(include, form);
      isFound = !other.empty();
      if (isFound) spelling = other;
    }
    const std::string written = delimited(form, spelling);
    std::string message = delimited(line.form, line.spelling);
    if (form != line.form) {
      message +=
          form == IncludeLine::Form::Angled ? " must be in angle brackets" : " must be in quotes";
    }
    if (base != nullptr) {
      message += concat(form != line.form ? ", and" : " must be", " spelt from ",
                        base->empty() ? "the root" : *base);
    }
    if (isFound || base != nullptr) message += concat("; write ", written);
    Finding finding = findingOn(graph_, include, std::move(message));
    if (isFound && line.length == line.spelling.size() + 2) {
      const Position end = {line.position.line, line.position.column + line.length};
      finding.fix = {concat("Write ", written), {{line.position, end, written}}};
    }
    return finding;
  }

 private:
  std::optional<IncludeLine::Form> formOf(std::string_view key) const {
    const std::string_view form = context_.rules.valueOf(kIncludeStyle, key).text();
    if (form == "quoted") return IncludeLine::Form::Quoted;
    if (form == "angled") return IncludeLine::Form::Angled;
    return std::nullopt;
  }

  bool isOwn(FileId header) const {
    return graph_.file(header).isProject() && !context_.excluded[header];
  }

  /// A missing, generated or vendored header may count as either kind, and so may a line with
  /// several meanings. They get a form only if both kinds have the same.
  std::optional<IncludeLine::Form> wantedForm(IncludeId id) const {
    const FileId to = graph_.include(id).to;
    const File& header = graph_.file(to);
    if (project_ == outside_) return project_;
    if (hasSeveralTargets(graph_, id)) return std::nullopt;
    if (isOwn(to)) return project_;
    const bool isForeign = header.kind == FileKind::Outside && !isWithin(header.path, graph_.root);
    return isForeign ? outside_ : std::nullopt;
  }

  /// The base from which the line should be spelt, unless it is spelt from one already.
  const std::string* missedBase(const Include& include, const IncludeLine& line,
                                IncludeLine::Form form) {
    if (!isOwn(include.to)) return nullptr;
    const File& header = graph_.file(include.to);
    const std::string* deepest = deepestBaseOf(header.name, bases_);
    const auto isSpeltFrom = [&](const std::string& base) {
      return joinPath(base, line.spelling) == header.name;
    };
    if (deepest == nullptr || std::ranges::any_of(bases_, isSpeltFrom)) return nullptr;
    const auto isLinkedFrom = [&](const std::string& base) {
      return realPath(joinPath(graph_.root, joinPath(base, line.spelling))) == header.path;
    };
    const bool isPlain = normalPath(line.spelling) == line.spelling &&
                         !line.spelling.starts_with("..") && !isAbsolutePath(line.spelling);
    if (isPlain && std::ranges::any_of(bases_, isLinkedFrom)) return nullptr;
    // Of nested bases, only some may be on the include path.
    const auto works = [&](const std::string& base) {
      return (base.empty() || isWithin(header.name, base)) &&
             respeller_.finds(include, form, pathFrom(base, header.name));
    };
    const auto working = std::ranges::find_if(bases_, works);
    return working == bases_.end() || works(*deepest) ? deepest : &*working;
  }

  const CheckContext& context_;
  const Graph& graph_;
  Respeller respeller_;
  std::optional<IncludeLine::Form> project_;
  std::optional<IncludeLine::Form> outside_;
  const std::vector<std::string>& bases_;
};

}  // namespace

std::vector<Finding> findIncludeStyleFaults(const CheckContext& context) {
  StyleChecker checker(context);
  std::vector<Finding> findings;
  for (const IncludeId id : oneIncludePerLine(context)) {
    if (std::optional<Finding> finding = checker.check(id)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace layerlint
