#include "libtooling/module_line_reader.h"

#include <clang/Lex/Lexer.h>

#include "support/text.h"

namespace layerlint {
namespace {

bool isKeyword(const clang::Token& token, llvm::StringRef word) {
  return !token.isAnnotation() && token.getIdentifierInfo() != nullptr &&
         token.getIdentifierInfo()->getName() == word && token.getLocation().isFileID();
}

bool startsModuleLine(const clang::Token& token) {
  return isKeyword(token, "import") || isKeyword(token, "module") || isKeyword(token, "export");
}

/// Reads from the first keyword, and returns whether it came to a semicolon. If not, `token` is the
/// one that ended the line.
bool readModuleLine(clang::Preprocessor& preprocessor, clang::Token& token, ModuleLine& line) {
  if (isKeyword(token, "export")) {
    preprocessor.Lex(token);
    if (!isKeyword(token, "import") && !isKeyword(token, "module")) return false;
  }
  bool isInAttributes = false;
  for (preprocessor.Lex(token); token.isNot(clang::tok::semi); preprocessor.Lex(token)) {
    if (token.isOneOf(clang::tok::eof, clang::tok::l_brace) ||
        (token.isAtStartOfLine() && startsModuleLine(token))) {
      return false;
    }
    isInAttributes |= token.is(clang::tok::l_square);
    if (isInAttributes || token.isAnnotation()) continue;
    line.operand += preprocessor.getSpelling(token);
    line.hasMacro |= token.getLocation().isMacroID();
  }
  return true;
}

}  // namespace

std::optional<ModuleLine> nextModuleLine(clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  clang::Token token;
  preprocessor.Lex(token);
  while (token.isNot(clang::tok::eof)) {
    if (!startsModuleLine(token)) {
      preprocessor.Lex(token);
      continue;
    }
    const auto [file, offset] = sources.getDecomposedLoc(token.getLocation());
    constexpr llvm::StringLiteral kMark = "\xEF\xBB\xBF";
    const std::size_t mark = sources.getBufferData(file).starts_with(kMark) ? kMark.size() : 0;
    ModuleLine line{token.getLocation(), static_cast<std::uint32_t>(offset - mark)};
    if (readModuleLine(preprocessor, token, line)) return line;
  }
  return std::nullopt;
}

std::string macrosOfSource(clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  std::string lines;
  for (const auto& [name, state] : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(name);
    if (macro == nullptr || macro->isBuiltinMacro() ||
        sources.getFileID(macro->getDefinitionLoc()) == preprocessor.getPredefinesFileID()) {
      continue;
    }
    const auto range = clang::CharSourceRange::getTokenRange(macro->getDefinitionLoc(),
                                                             macro->getDefinitionEndLoc());
    lines +=
        concat("#define ",
               clang::Lexer::getSourceText(range, sources, preprocessor.getLangOpts()).str(), '\n');
  }
  return lines;
}

void enterText(clang::Preprocessor& preprocessor, const std::string& text) {
  const clang::FileID id = preprocessor.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(text, "<header unit>"));
  preprocessor.EnterSourceFile(id, nullptr, clang::SourceLocation());
}

}  // namespace layerlint
