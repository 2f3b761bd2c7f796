#include "lsp/actions.h"

#include <algorithm>

#include "config/builtin_checks.h"
#include "report/patch.h"
#include "support/line_table.h"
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
  return !mark.isHop() && mark.finding->fix.exists();
}

/// The edits that turn one text of a file into another. `open` is its document, if it has one.
std::vector<TextEdit> editsBetween(const std::string& beforeBytes, const std::string& afterBytes,
                                   const Document* open) {
  const std::string before = withoutByteOrderMark(beforeBytes);
  const LineTable offsets(before);
  const LineMap lines = open != nullptr ? open->lines() : LineMap(before);
  std::vector<TextEdit> edits;
  for (auto& [begin, end, text] : replacementsFor(before, withoutByteOrderMark(afterBytes))) {
    const Range range = {lines.pointOf(offsets.positionOf(begin)),
                         lines.pointOf(offsets.positionOf(end))};
    edits.push_back({range, std::move(text)});
  }
  return edits;
}

class ActionMaker {
 public:
  ActionMaker(const Document& document, const Documents& documents, const SourceText* source,
              const BackgroundProof& proof)
      : document_(document),
        documents_(documents),
        lines_(document.lines()),
        source_(source),
        proof_(proof) {}

  void offerRemedy(const Finding& remedy, const std::vector<Mark>& marks) {
    CodeAction& action = add(actionFor(remedy));
    for (const Mark& mark : marks) {
      if (mark.location == remedy.location) action.fixedDiagnostics.push_back(mark.diagnostic);
    }
  }

  void offer(const Mark& mark) {
    const Finding& finding = *mark.finding;
    if (hasFix(mark)) add(actionFor(finding), mark);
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
        add({include->isImport() ? "Remove this import" : "Remove this include", {*edit}}, mark);
      }
      // The line may begin inside a comment.
      if (!startsItsLine(*include)) return;
    }
    add({concat("Allow '", finding.rule, "' here, with a comment"),
         {allowanceAbove(line, finding.rule)}},
        mark);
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

  /// The edits of a Fix::change are known only once it is proved, and may lie in several files.
  CodeAction actionFor(const Finding& finding) const {
    const Proof* proof = proof_.proofOf(finding);
    CodeAction action = {.title = finding.fix.title,
                         .edits = editsOf(finding.fix),
                         .isPreferred = proof != nullptr && proof->refusal.empty(),
                         .whyDisabled = proof != nullptr
                                            ? proof->refusal
                                            : "it is still being proved; ask again in a while"};
    if (!finding.fix.change || !action.isPreferred) return action;
    for (const auto& [path, after] : proof->after) {
      const Document* open = path == document_.path ? &document_ : documents_.findPath(path);
      std::vector<TextEdit> edits = editsBetween(proof->before.at(path), after, open);
      if (open == &document_) {
        action.edits = std::move(edits);
      } else {
        action.otherFiles.push_back({Places(documents_).uriOf(path, document_.uri),
                                     open != nullptr ? std::optional(open->version) : std::nullopt,
                                     std::move(edits)});
      }
    }
    std::ranges::sort(action.otherFiles, {}, &OtherEdits::uri);
    if (!action.otherFiles.empty()) {
      action.title += concat(" (also edits ", counted(action.otherFiles.size(), "other file"), ')');
    }
    return action;
  }

  /// Actions with the same edits are one.
  CodeAction& add(CodeAction action) {
    const auto same = std::ranges::find_if(actions_, [&](const CodeAction& other) {
      return other.edits == action.edits && other.otherFiles == action.otherFiles &&
             (!action.edits.empty() || other.title == action.title);
    });
    return same != actions_.end() ? *same : actions_.emplace_back(std::move(action));
  }

  void add(CodeAction action, const Mark& mark) {
    std::vector<Diagnostic>& fixed = add(std::move(action)).fixedDiagnostics;
    if (std::ranges::find(fixed, mark.diagnostic) == fixed.end()) fixed.push_back(mark.diagnostic);
  }

  const Document& document_;
  const Documents& documents_;
  LineMap lines_;
  const SourceText* source_;
  const BackgroundProof& proof_;
  std::vector<CodeAction> actions_;
};

bool hasLine(const Range& range, std::uint32_t line) {
  // A selection of whole lines ends at the start of the next.
  const bool isAfter =
      range.end.line > range.start.line ? Point{line} >= range.end : line > range.end.line;
  return line >= range.start.line && !isAfter;
}

}  // namespace

Selection selectionAt(const Range& range, const Document& document, const Documents& documents,
                      const Analysis& analysis) {
  Places places(documents);
  Selection selection = {marksIn(document, analysis, places)};
  std::erase_if(selection.marks, [&](const Mark& mark) {
    return !hasLine(range, mark.diagnostic.range.start.line);
  });
  if (const IncludeNotes::OfFile* notes = analysis.notesOf(document.path)) {
    for (const Finding& remedy : notes->remedies) {
      if (hasLine(range, remedy.location.position.line - 1)) selection.remedies.push_back(&remedy);
    }
  }
  return selection;
}

std::vector<const Finding*> Selection::fixable() const {
  std::vector<const Finding*> findings = remedies;
  for (const Mark& mark : marks) {
    if (hasFix(mark)) findings.push_back(mark.finding);
  }
  return findings;
}

std::vector<CodeAction> actionsFor(const Document& document, const Documents& documents,
                                   const Selection& selection, const Graph& graph,
                                   const BackgroundProof& proof) {
  const FileId file = graph.findPath(document.path);
  const bool isOurs = file != kNone && graph.file(file).isProject();
  ActionMaker maker(document, documents, isOurs ? graph.file(file).text.get() : nullptr, proof);
  for (const Finding* remedy : selection.remedies) maker.offerRemedy(*remedy, selection.marks);
  for (const Mark& mark : selection.marks) maker.offer(mark);
  return maker.take();
}

}  // namespace layerlint::lsp
