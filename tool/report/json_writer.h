#pragma once

#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <string_view>

#include "support/text.h"

namespace layerlint {

/// With U+FFFD for each byte that is not UTF-8, as in a Latin-1 file name.
inline std::string validUtf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

/// Writes an indented JSON document, with its keys in the order given.
class JsonWriter : public llvm::json::OStream {
 public:
  /// `write` is called with the writer, and gives it one value.
  static std::string document(llvm::function_ref<void(JsonWriter&)> write) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    JsonWriter writer(stream);
    write(writer);
    stream << '\n';
    return printableJson(text);
  }

  /// For text that comes from the user.
  void text(llvm::StringRef key, std::string_view value) { attribute(key, validUtf8(value)); }

 private:
  explicit JsonWriter(llvm::raw_ostream& stream) : OStream(stream, 2) {}
};

}  // namespace layerlint
