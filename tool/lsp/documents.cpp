#include "lsp/documents.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "lsp/text_buffer.h"
#include "lsp/uri.h"
#include "support/paths.h"

namespace layerlint::lsp {
namespace {

constexpr std::size_t kLargestFile = 256 * kMebibyte;

/// Some editors send every line end as "\n". All send UTF-8, so of a file in another encoding only
/// the ASCII can be compared.
bool hasSameText(std::string_view saved, std::string_view buffer) {
  if (saved == buffer) return true;
  const bool isRecoded = !llvm::json::isUTF8(saved);
  const auto skipIgnored = [&](std::string_view& text) {
    while (text.starts_with("\r\n") ||
           (isRecoded && !text.empty() && !llvm::isASCII(text.front()))) {
      text.remove_prefix(1);
    }
  };
  for (;; saved.remove_prefix(1), buffer.remove_prefix(1)) {
    skipIgnored(saved);
    skipIgnored(buffer);
    if (saved.empty() || buffer.empty()) return saved.empty() && buffer.empty();
    if (saved.front() != buffer.front()) return false;
  }
}

}  // namespace

void Documents::change(const std::string& uri, std::int64_t version,
                       const std::vector<TextChange>& changes) {
  const auto found = byUri_.find(uri);
  if (found == byUri_.end()) return;
  Document& document = found->second;
  document.version = version;
  document.editedAt = ++edits_;
  TextBuffer buffer(document.text);
  for (const auto& [range, text] : changes) {
    if (range) {
      buffer.replace(*range, text);
    } else {
      buffer = TextBuffer(text);
    }
  }
  document.text = buffer.text();
}

Overlays Documents::compareWithDisk() {
  for (auto& [uri, document] : byUri_) {
    const std::string spelled = pathOfUri(uri);
    document.path = spelled.empty() ? spelled : resolvedPath(spelled);
  }
  Overlays overlays;
  for (auto& [uri, document] : byUri_) {
    if (findPath(document.path) != &document) continue;
    const std::optional<std::string> saved = tryReadFile(document.path, kLargestFile);
    if (!saved || !hasSameText(afterByteOrderMark(*saved), afterByteOrderMark(document.text))) {
      overlays[document.path] = document.text;
    }
  }
  return overlays;
}

const Document* Documents::find(std::string_view uri) const {
  const auto found = byUri_.find(uri);
  return found != byUri_.end() ? &found->second : nullptr;
}

const Document* Documents::findPath(std::string_view path) const {
  const Document* latest = nullptr;
  for (const auto& [uri, document] : byUri_) {
    if (path.empty() || document.path != path) continue;
    if (latest == nullptr || latest->editedAt < document.editedAt) latest = &document;
  }
  return latest;
}

bool Documents::isAnalysed(const Document& document) const {
  const Document* analysed = findPath(document.path);
  return analysed == nullptr || analysed->text == document.text;
}

Range Places::rangeOf(const Location& location) {
  auto lines = lines_.find(location.path);
  if (lines != lines_.end()) return lines->second.rangeOf(location);
  if (const Document* document = documents_.findPath(location.path)) {
    lines = lines_.emplace(location.path, document->lines()).first;
  } else {
    const std::string_view text = texts_[location.path] =
        tryReadFile(location.path, kLargestFile).value_or("");
    lines = lines_.emplace(location.path, LineMap(afterByteOrderMark(text))).first;
  }
  return lines->second.rangeOf(location);
}

std::string Places::uriOf(const std::string& path, std::string_view neighbour) const {
  const Document* document = documents_.findPath(path);
  return document != nullptr ? document->uri : uriNear(neighbour, path);
}

}  // namespace layerlint::lsp
