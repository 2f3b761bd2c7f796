// Diagnostics as GCC and Clang print them.
#include <llvm/Support/Unicode.h>

#include <algorithm>

#include "report/formats.h"
#include "report/source_lines.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kBold = "\x1b[1m";
constexpr std::string_view kRed = "\x1b[1;31m";
constexpr std::string_view kMagenta = "\x1b[1;35m";
constexpr std::string_view kCyan = "\x1b[1;36m";
constexpr std::string_view kGreen = "\x1b[1;32m";
constexpr std::size_t kLongestSourceLine = 500;

/// Source text as it is shown: no tabs, so that the caret lines up on any terminal.
std::string displayed(std::string_view source) {
  std::string text = printable(source);
  std::ranges::replace(text, '\t', ' ');
  return text;
}

std::size_t widthOf(std::string_view source) {
  const std::string text = displayed(source);
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

class TextPrinter {
 public:
  explicit TextPrinter(const Report& report) : report_(report) {}

  void print(const Finding& finding) {
    printHeading(finding.location, finding.severity == Severity::Error ? kRed : kMagenta,
                 severityName(finding));
    text_ += painted(kBold, printable(concat(finding.message, " [", finding.rule, ']'))) + '\n';
    printSource(finding.location);
    for (const Note& note : finding.notes) {
      printHeading(note.location, kCyan, "note");
      text_ += printable(note.message) + '\n';
      // A reason's source line would only say it again.
      if (note.kind != Note::Kind::Reason && note.location != finding.location) {
        printSource(note.location);
      }
    }
  }

  std::string take() { return std::move(text_); }

 private:
  std::string painted(std::string_view colour, const std::string& text) const {
    return report_.colour ? concat(colour, text, "\x1b[0m") : text;
  }

  void printHeading(const Location& location, std::string_view colour, std::string_view label) {
    text_ += painted(kBold, placeOf(report_.pathOf(location), location.position) + ": ");
    text_ += painted(colour, concat(label, ": "));
  }

  void printSource(const Location& location) {
    if (!report_.showSource || location.position.column == 0) return;
    const std::optional<std::string_view> line = sources_.lineAt(location);
    const std::size_t start = location.position.column - 1;
    if (!line || start >= line->size() || line->size() > kLongestSourceLine) return;

    std::string number = std::to_string(location.position.line);
    number.insert(0, 5 - std::min<std::size_t>(number.size(), 5), ' ');
    std::string caret(std::max<std::size_t>(widthOf(line->substr(start, location.length)), 1), '~');
    caret[0] = '^';
    text_ +=
        concat(number, " | ", displayed(*line), '\n', std::string(number.size(), ' '), " | ",
               std::string(widthOf(line->substr(0, start)), ' '), painted(kGreen, caret), '\n');
  }

  const Report& report_;
  SourceLines sources_{report_.overlays};
  std::string text_;
};

}  // namespace

std::string renderText(const Report& report) {
  TextPrinter printer(report);
  for (const Finding& finding : report.findings) {
    if (isShown(finding)) printer.print(finding);
  }
  return printer.take();
}

}  // namespace layerlint
