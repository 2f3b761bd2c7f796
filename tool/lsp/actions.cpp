#include "lsp/actions.h"

#include <algorithm>

#include "config/builtin_checks.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// An allow comment without a reason suppresses nothing.
constexpr std::string_view kReasonToFillIn = "TODO: give the reason";

/// Whether nothing is lost with the rest of a line: it is blank, or a comment that ends on it.
bool isOnlyComment(std::string_view text) {
  text = trim(text);
  if (text.starts_with("//")) return !text.ends_with('\\');
  return text.empty() || (text.starts_with("/*") && text.find("*/", 2) == text.size() - 2);
}

bool hasFix(const Mark& mark) {
  return !mark.isHop() && !mark.finding->fix.edits.empty();
}

class ActionMaker {
 public:
  ActionMaker(const Document& document, const SourceText* source)
      : lines_(document.lines()), source_(source) {}

  void offer(const Mark& mark, const BackgroundProof& proof) {
    const Finding& finding = *mark.finding;
    if (hasFix(mark)) {
      const std::string* refusal = proof.refusalOf(finding);
      add(finding.fix.title, editsOf(finding.fix), mark, refusal != nullptr && refusal->empty(),
          refusal != nullptr ? *refusal : "it is still being proved; ask again in a while");
    }
    if (source_ == nullptr || finding.isGap ||
        checkHas(finding.rule, &BuiltinCheck::checksSuppressions)) {
      return;
    }
    const auto include =
        std::ranges::find(source_->includes, mark.location.position, &IncludeLine::position);
    std::uint32_t line = std::max(mark.location.position.line, 1U);
    if (include != source_->includes.end()) {
      line = include->hashLine;
      if (const auto edit = removalOf(*include)) {
        add(include->isImport() ? "Remove this import" : "Remove this include", {*edit}, mark);
      }
      // The line may begin inside a comment.
      if (!startsItsLine(*include)) return;
    }
    add(concat("Allow '", finding.rule, "' here, with a comment"),
        {allowanceAbove(line, finding.rule)}, mark);
  }

  std::vector<CodeAction> take() { return std::move(actions_); }

 private:
  bool startsItsLine(const IncludeLine& include) const {
    const std::string_view text = trim(lines_.textFrom({include.hashLine, 1}));
    if (!include.isImport()) return text.starts_with('#');
    return text.starts_with("import") || text.starts_with("export") || text.starts_with("module");
  }

  std::vector<TextEdit> editsOf(const Fix& fix) const {
    std::vector<TextEdit> edits;
    for (const Edit& edit : fix.edits) {
      std::string text;
      for (const char& letter : edit.text) {
        text += letter == '\n' ? lines_.lineEnd() : std::string_view(&letter, 1);
      }
      edits.push_back({{lines_.pointOf(edit.begin), lines_.pointOf(edit.end)}, std::move(text)});
    }
    return edits;
  }

  /// The allow comments above an include are removed with it, or they would apply to the next line.
  std::uint32_t firstLineOf(const IncludeLine& include) const {
    std::uint32_t line = include.hashLine;
    const auto& comments = source_->allowComments;
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
      const std::uint32_t above = comment->position.line;
      if (above + 1 == line && comment->text.starts_with("allow") &&
          isOnlyComment(lines_.textFrom({above, 1}))) {
        line = above;
      }
    }
    return line;
  }

  /// Removes whole lines if the directive is alone on them, or else just the directive. Nothing if
  /// the directive's extent is unclear.
  std::optional<TextEdit> removalOf(const IncludeLine& include) const {
    const std::string_view fromName = lines_.textFrom(include.position);
    if (fromName.size() < include.length) return std::nullopt;
    std::string_view rest = fromName.substr(include.length);
    if (include.isImport()) {
      const bool isAlone = include.keyword == IncludeLine::Keyword::ModuleImport &&
                           rest.starts_with(';') && startsItsLine(include) &&
                           !include.setting.sharesItsLine;
      if (!isAlone) return std::nullopt;
      rest.remove_prefix(1);
    }
    if (startsItsLine(include) && isOnlyComment(rest)) {
      return TextEdit{
          {lines_.pointOf({firstLineOf(include), 1}), lines_.pointAt(include.position.line, 0)}};
    }
    if (!isOnlyComment(rest) && !trim(rest).starts_with("/*")) return std::nullopt;
    const std::string_view text = lines_.line(include.hashLine - 1);
    const std::size_t hash = text.find('#');
    if (hash == std::string_view::npos || hash != text.rfind('#')) return std::nullopt;
    return TextEdit{{lines_.pointAt(include.hashLine - 1, hash),
                     lines_.rangeOf({{}, include.position, include.length}).end}};
  }

  TextEdit allowanceAbove(std::uint32_t line, std::string_view rule) const {
    const std::string_view text = lines_.textFrom({line, 1});
    const Point start = lines_.pointOf({line, 1});
    return {{start, start},
            concat(text.substr(0, text.find_first_not_of(" \t")), "// layerlint: allow ", rule,
                   " -- ", kReasonToFillIn, lines_.lineEnd())};
  }

  /// Marks that are fixed by the same edits share one action.
  void add(std::string title, std::vector<TextEdit> edits, const Mark& mark,
           bool isPreferred = false, std::string whyDisabled = {}) {
    auto action = std::ranges::find(actions_, edits, &CodeAction::edits);
    if (action == actions_.end()) {
      action = actions_.insert(
          action, {std::move(title), std::move(edits), {}, isPreferred, std::move(whyDisabled)});
    }
    if (action->fixedDiagnostics.empty() || action->fixedDiagnostics.back() != mark.diagnostic) {
      action->fixedDiagnostics.push_back(mark.diagnostic);
    }
  }

  LineMap lines_;
  const SourceText* source_;
  std::vector<CodeAction> actions_;
};

}  // namespace

std::vector<Mark> marksAt(const Range& range, std::vector<Mark> marks) {
  std::erase_if(marks, [&](const Mark& mark) {
    const Point start = mark.diagnostic.range.start;
    // A selection of whole lines ends at the start of the next.
    const bool isAfter = range.end.line > range.start.line ? Point{start.line} >= range.end
                                                           : start.line > range.end.line;
    return start.line < range.start.line || isAfter;
  });
  return marks;
}

std::vector<const Finding*> fixableAmong(const std::vector<Mark>& marks) {
  std::vector<const Finding*> findings;
  for (const Mark& mark : marks) {
    if (hasFix(mark)) findings.push_back(mark.finding);
  }
  return findings;
}

std::vector<CodeAction> actionsFor(const Document& document, const std::vector<Mark>& marks,
                                   const Graph& graph, const BackgroundProof& proof) {
  const FileId file = graph.findPath(document.path);
  const bool isOurs = file != kNone && graph.file(file).isProject();
  ActionMaker maker(document, isOurs ? graph.file(file).text.get() : nullptr);
  for (const Mark& mark : marks) maker.offer(mark, proof);
  return maker.take();
}

}  // namespace layerlint::lsp
