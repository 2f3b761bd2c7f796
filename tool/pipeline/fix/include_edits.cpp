#include "pipeline/fix/include_edits.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "source/opening_comments.h"
#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {
namespace {

enum class HeaderKind : std::uint8_t { C, Cxx, Library, Project };

HeaderKind kindOf(const Providers& providers, FileId header, std::string_view spelling) {
  if (header != kNone && providers.isOwn(header)) return HeaderKind::Project;
  const bool isSystems = header == kNone ? spelling.starts_with('<')
                                         : !providers.libraries().systemNameOf(header).empty();
  if (!isSystems) return HeaderKind::Library;
  return spelling.ends_with(".h>") ? HeaderKind::C : HeaderKind::Cxx;
}

std::string spellingOf(const IncludeLine& line) {
  return line.form == IncludeLine::Form::Angled ? concat('<', line.spelling, '>')
                                                : concat('"', line.spelling, '"');
}

/// A line of the file, old or new.
struct FileLine {
  std::uint32_t number = 0;  ///< 0 for a new line.
  std::string text;          ///< Of a new line.
  std::string spelling;      ///< Empty unless it is an include that others may be put beside.
  HeaderKind kind = HeaderKind::Project;
  bool isRemoved = false;
  bool isBlank = false;
};

class FileEditor {
 public:
  FileEditor(Providers& providers, FileId id, std::string_view text)
      : providers_(providers),
        id_(id),
        source_(*providers.graph().file(id).text),
        text_(text),
        table_(text) {
    const bool endsOpen = !table_.line(table_.lineCount()).empty();
    for (std::uint32_t number = 1; number < table_.lineCount() + (endsOpen ? 1 : 0); ++number) {
      lines_.push_back({.number = number, .isBlank = trim(table_.line(number)).empty()});
    }
    markOpeningIncludes();
  }

  void remove(const IncludeLine& include) {
    std::uint32_t first = include.hashLine;
    // An allow comment above the include would pass to the next line.
    for (const AllowComment& comment : source_.allowComments) {
      if (comment.line == include.hashLine &&
          trim(table_.line(comment.position.line)).starts_with("//")) {
        lines_[comment.position.line - 1].isRemoved = true;
      }
    }
    for (; first <= include.position.line; ++first) lines_[first - 1].isRemoved = true;
  }

  void add(const std::string& spelling, FileId header, bool putsSystemHeadersFirst) {
    FileLine line = {0, "#include " + spelling, spelling, kindOf(providers_, header, spelling)};
    if (const std::size_t like = mostAlike(line); like != npos) {
      lines_.insert(lines_.begin() + sortedPlace(like, line), std::move(line));
      return;
    }
    const bool goesFirst = (line.kind <= HeaderKind::Cxx) == putsSystemHeadersFirst;
    const auto first = std::find_if(lines_.begin() + start_, lines_.end(), isInclude);
    insertBlock(
        goesFirst && first != lines_.end() ? above(first - lines_.begin()) : endOfIncludes(),
        {std::move(line)});
  }

  void declare(const std::map<std::string, std::vector<std::string>>& classes) {
    std::map<std::vector<std::string>, std::vector<std::string>> byNamespace;
    for (const auto& [name, words] : classes) {
      byNamespace[{words.begin() + 1, words.end()}].push_back(
          concat(words.front(), ' ', name.substr(name.rfind(':') + 1), ';'));
    }
    std::vector<FileLine> block;
    for (const auto& [spaces, declarations] : byNamespace) {
      if (!block.empty()) block.push_back({.isBlank = true});
      for (const std::string& space : spaces)
        block.push_back({0, concat("namespace ", space, " {")});
      for (const std::string& declaration : declarations) block.push_back({0, declaration});
      for (auto space = spaces.rbegin(); space != spaces.rend(); ++space) {
        block.push_back({0, "}  // namespace " + *space});
      }
    }
    if (!block.empty()) insertBlock(endOfIncludes(), std::move(block));
  }

  std::vector<Edit> edits() {
    dropSecondBlankLines();
    std::vector<Edit> edits;
    std::uint32_t next = 1;
    for (const FileLine& line : lines_) {
      next = line.number != 0 ? line.number + 1 : next;
      if (line.isRemoved == (line.number == 0)) continue;
      const Position begin = {line.number != 0 ? line.number : next, 1};
      if (edits.empty() || edits.back().end != begin) edits.push_back({begin, begin});
      edits.back().end = {next, 1};
      if (line.number != 0) continue;
      const bool followsOpenLine = begin.line > table_.lineCount() && edits.back().text.empty() &&
                                   edits.back().begin == begin;
      edits.back().text += concat(followsOpenLine ? "\n" : "", line.text, '\n');
    }
    return edits;
  }

 private:
  static bool isInclude(const FileLine& line) { return !line.spelling.empty(); }

  /// Finds the includes before the first code, and the line that new ones must not go above.
  void markOpeningIncludes() {
    const Graph& graph = providers_.graph();
    const GuardInfo& guard = source_.guardInfo;
    const std::uint32_t firstCode = table_.positionOf(RawLexer(text_).nextCode().offset).line;
    const std::size_t top = placeForGuard(text_);
    start_ = std::max({top == npos ? 0 : table_.positionOf(top).line - 1, guard.once.line,
                       guard.defined.line < firstCode ? guard.defined.line : 0});
    start_ = std::min(start_, lines_.size());
    bool isFirst = true;
    for (const IncludeId id : graph.file(id_).includes) {
      const Include& include = graph.include(id);
      const IncludeLine* line = graph.lineOf(include);
      if (line == nullptr || line->isImport() || line->setting.followsCode ||
          line->setting.isNested)
        break;
      // A test puts the header that it tests first, and apart.
      const bool standsApart = graph.file(id_).compiled && providers_.isOwn(include.to) &&
                               trim(table_.line(line->position.line + 1)).empty();
      const bool leads = std::exchange(isFirst, false) &&
                         (standsApart || providers_.components().isOwnHeaderOf(include.to, id_));
      if (line->branch != kNone || line->form == IncludeLine::Form::Macro) continue;
      // What a macro or a configuration header comes before must stay after it.
      const bool configures = providers_.configures(include.to);
      if (leads || configures || line->setting.followsDefine) {
        start_ = std::max<std::size_t>(
            start_, leads || configures ? line->position.line : line->hashLine - 1);
      }
      if (line->setting.hasArguments) continue;
      FileLine& marked = lines_[line->position.line - 1];
      marked.spelling = spellingOf(*line);
      marked.kind = kindOf(providers_, include.to, marked.spelling);
    }
  }

  /// The index of the include that the new one has most in common with, or npos.
  std::size_t mostAlike(const FileLine& line) const {
    std::size_t best = npos;
    std::tuple<bool, bool, std::ptrdiff_t, bool> bestScore;
    for (std::size_t at = start_; at < lines_.size(); ++at) {
      const FileLine& other = lines_[at];
      const bool isKin = (line.kind <= HeaderKind::Cxx) == (other.kind <= HeaderKind::Cxx);
      if (!isInclude(other) || !isKin) continue;
      const auto shared = std::ranges::mismatch(line.spelling, other.spelling).in1;
      const std::tuple score(line.kind == other.kind, line.spelling[0] == other.spelling[0],
                             std::count(line.spelling.begin(), shared, '/'), !other.isRemoved);
      if (best == npos || score > bestScore) {
        best = at;
        bestScore = score;
      }
    }
    return best;
  }

  /// After the last include of the block that sorts before the new one.
  std::size_t sortedPlace(std::size_t like, const FileLine& line) const {
    const auto isAlike = [&](std::size_t at) {
      return isInclude(lines_[at]) && lines_[at].spelling[0] == lines_[like].spelling[0] &&
             (lines_[at].kind <= HeaderKind::Cxx) == (line.kind <= HeaderKind::Cxx);
    };
    const auto nameOf = [](const FileLine& include) {
      return std::string_view(include.spelling).substr(1, include.spelling.size() - 2);
    };
    std::size_t first = like;
    while (first > start_ && isAlike(first - 1)) --first;
    std::size_t place = above(first);
    for (std::size_t at = first; at < lines_.size() && isAlike(at); ++at) {
      if (nameOf(lines_[at]) < nameOf(line)) place = at + 1;
    }
    return place;
  }

  /// A comment on the line above an include belongs to it.
  std::size_t above(std::size_t at) const {
    std::size_t top = at;
    while (top > start_ && lines_[top - 1].number != 0 &&
           trim(table_.line(lines_[top - 1].number)).starts_with("//"))
      --top;
    return top == 0 ? at : top;
  }

  std::size_t endOfIncludes() const {
    const auto last = std::find_if(lines_.rbegin(), lines_.rend(), isInclude);
    return std::max<std::size_t>(start_, lines_.rend() - last);
  }

  void insertBlock(std::size_t at, std::vector<FileLine> block) {
    if (at > 0) block.insert(block.begin(), {.isBlank = true});
    if (at < lines_.size()) block.push_back({.isBlank = true});
    lines_.insert(lines_.begin() + at, block.begin(), block.end());
  }

  /// Only where an edit has brought the two together.
  void dropSecondBlankLines() {
    FileLine start = {.number = 1, .isBlank = true};
    FileLine* previous = &start;
    bool followsRemoval = false;
    for (FileLine& line : lines_) {
      if (line.isRemoved) {
        followsRemoval = true;
      } else if (line.isBlank && previous->isBlank &&
                 (followsRemoval || line.number == 0 || previous->number == 0)) {
        const bool keepsOld = line.number != 0 && previous->number == 0;
        (keepsOld ? *previous : line).isRemoved = true;
        if (keepsOld) previous = &line;
        followsRemoval = false;
      } else {
        previous = &line;
        followsRemoval = false;
      }
    }
  }

  Providers& providers_;
  FileId id_;
  const SourceText& source_;
  std::string_view text_;
  LineTable table_;
  std::vector<FileLine> lines_;
  std::size_t start_ = 0;  ///< The index of the first line that a new one may come before.
};

}  // namespace

bool isConditionalLine(std::string_view text, const SourceText& source, std::uint32_t line) {
  const std::size_t end = LineTable(text).startOf(line);
  int depth = source.guardMacro().empty() ? 0 : -1;
  RawLexer lexer(text);
  for (auto token = lexer.next(); token.offset < end; token = lexer.next()) {
    if (token.kind != RawLexer::Kind::Directive) continue;
    const std::string_view name = leadingIdentifier(trim(token.text.substr(1)));
    depth += (name.starts_with("if") ? 1 : 0) - (name == "endif" ? 1 : 0);
  }
  return depth > 0;
}

IncludeEditor::IncludeEditor(Providers& providers) : providers_(providers) {
  const Graph& graph = providers.graph();
  int votes = 0;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    std::vector<bool> isSystems;
    for (const IncludeId include : graph.file(id).includes) {
      const FileId header = graph.include(include).to;
      if (!providers.isOwn(id) || providers.components().isOwnHeaderOf(header, id)) continue;
      isSystems.push_back(!providers.libraries().systemNameOf(header).empty());
    }
    if (!isSystems.empty() && isSystems.front() != isSystems.back())
      votes += isSystems.front() ? 1 : -1;
  }
  putsSystemHeadersFirst_ = votes >= 0;
}

Fix IncludeEditor::fixFor(FileId file, std::string_view text, const FileChange& change) const {
  FileEditor editor(providers_, file, text);
  for (const std::uint32_t line : change.removed)
    editor.remove(providers_.graph().file(file).text->includes[line]);
  for (const auto& [spelling, header] : change.added)
    editor.add(spelling, header, putsSystemHeadersFirst_);
  editor.declare(change.declared);
  return {.edits = editor.edits()};
}

}  // namespace layerlint
