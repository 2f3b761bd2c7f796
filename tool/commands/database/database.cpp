#include "commands/database/database.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <ranges>

#include "commands/compilers/compiler_names.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/line_table.h"
#include "support/paths.h"
#include "support/raw_bytes.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

/// Whether the command runs cl, directly or through one launcher.
bool runsCl(const std::vector<std::string>& words) {
  return std::ranges::any_of(words | std::views::take(2), [](const std::string& word) {
    return parseCompilerName(word).isMsvc();
  });
}

/// For cl a backslash is part of a path, and no escape.
std::vector<std::string> wordsOf(std::string_view command) {
  constexpr std::size_t kLongestPrograms = 600;
  const bool isWindows = command.find('\\') != npos &&
                         runsCl(splitWindowsCommand(command.substr(0, kLongestPrograms)));
  return isWindows ? splitWindowsCommand(command) : splitCommand(command);
}

/// Parses one entry at a time, so that a large database is never in memory as a JSON tree.
class Parser {
 public:
  Parser(const std::string& path, std::string_view text) : path_(path), text_(text) {}

  void parse(const std::function<void(DatabaseEntry)>& take) {
    if (peek() == '\0') fail(at_, "it is empty");
    if (peek() != '[') fail(at_, "it is not a JSON list of compile commands");
    ++at_;
    while (peek() != ']') {
      if (peek() != '{') failHere("expected '{'");
      take(parseEntry());
      if (peek() != ',' && peek() != ']') failHere("expected ',' or ']'");
      if (peek() == ',') ++at_;
    }
    ++at_;
    if (peek() != '\0') fail(at_, "there is more text after its list");
  }

 private:
  char peek() {
    at_ = std::min(text_.find_first_not_of(kSpaces, at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
    const Position position = LineTable(text_).positionOf(offset);
    throw Error({path_, position}, concat("cannot use this compilation database: ", cause,
                                          "; configure the build again to rewrite it"));
  }

  [[noreturn]] void failHere(std::string_view cause) const {
    fail(std::min(at_, text_.size()), at_ >= text_.size() ? "it is cut off" : cause);
  }

  void skipString() {
    for (;;) {
      at_ = text_.find('"', at_ + 1);
      if (at_ == npos) failHere({});
      const std::size_t backslashes = at_ - 1 - text_.find_last_not_of('\\', at_ - 1);
      if (backslashes % 2 == 0) return;
    }
  }

  std::string_view takeObject() {
    const std::size_t start = at_;
    std::size_t depth = 0;
    do {
      if (at_ >= text_.size()) failHere({});
      const char character = text_[at_];
      if (character == '"') skipString();
      if (character == '}' || character == ']') --depth;
      if ((character == '{' || character == '[') && ++depth > kDeepestDatabase) {
        fail(at_, concat("it nests deeper than the limit of ", kDeepestDatabase));
      }
      ++at_;
    } while (depth != 0);
    return text_.substr(start, at_ - start);
  }

  DatabaseEntry parseEntry() {
    const std::size_t start = at_;
    const std::string_view source = takeObject();
    const bool isUtf8 = llvm::json::isUTF8(source);
    auto value = isUtf8 ? llvm::json::parse(source) : llvm::json::parse(hideBytes(source));
    if (!value) {
      const std::string reason = llvm::toString(value.takeError());
      fail(start, concat("this entry is not valid JSON (",
                         trim(std::string_view(reason).substr(reason.find("]:") + 2)), ')'));
    }
    const llvm::json::Object& object = *value->getAsObject();
    const auto textOf = [&](const llvm::json::Value* field, std::string_view what) {
      const auto text = field != nullptr ? field->getAsString() : std::nullopt;
      if (!text) fail(start, concat("this entry needs text for ", what));
      return isUtf8 ? text->str() : showBytes(*text);
    };

    DatabaseEntry entry{
        joinPath(parentPath(path_), textOf(object.get("directory"), "\"directory\"")),
        textOf(object.get("file"), "\"file\"")};
    if (const llvm::json::Array* arguments = object.getArray("arguments")) {
      for (const llvm::json::Value& argument : *arguments) {
        entry.arguments.push_back(textOf(&argument, "each of its \"arguments\""));
      }
    } else {
      entry.arguments = wordsOf(textOf(object.get("command"), R"("command" or "arguments")"));
    }
    if (runsCl(entry.arguments)) {
      std::ranges::replace(entry.file, '\\', '/');
      for (std::string& word : entry.arguments) {
        if (!word.starts_with('-') && !word.starts_with('/')) std::ranges::replace(word, '\\', '/');
      }
    }
    return entry;
  }

  const std::string& path_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

void parseDatabase(const std::string& path, std::string contents,
                   const std::function<void(DatabaseEntry)>& take) {
  const std::string text = withoutByteOrderMark(std::move(contents));
  Parser(path, text).parse(take);
}

std::vector<std::string> splitWindowsCommand(std::string_view command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::cl::TokenizeWindowsCommandLineNoCopy(command, saver, words);
  return {words.begin(), words.end()};
}

std::vector<std::string> splitCommand(std::string_view command) {
  std::vector<std::string> words;
  std::string word;
  bool inWord = false;
  char quote = '\0';
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    const bool isSpace = character == ' ' || (character >= '\t' && character <= '\r');
    if (quote == '\0' && isSpace) {
      if (inWord) words.push_back(word);
      word.clear();
      inWord = false;
      continue;
    }
    inWord = true;
    if (character == '\\' && quote != '\'' && at + 1 < command.size() &&
        (quote == '\0' || std::string_view("\"\\$`").find(command[at + 1]) != npos)) {
      word += command[++at];
      if (command.substr(at).starts_with("$$")) ++at;  // CMake leaves Make's escape in.
    } else if (quote == '\0' ? character == '"' || character == '\'' : character == quote) {
      quote = quote == '\0' ? character : '\0';
    } else {
      // Most of a command is runs of characters that mean nothing to a shell.
      const auto run = std::find_if(command.begin() + at + 1, command.end(), [](char next) {
        return static_cast<unsigned char>(next) <= '\'' || next == '\\';
      });
      word.append(&command[at], run - command.begin() - at);
      at = run - command.begin() - 1;
    }
  }
  if (inWord) words.push_back(word);
  return words;
}

}  // namespace layerlint
