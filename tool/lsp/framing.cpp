#include "lsp/framing.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "support/files.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

constexpr std::string_view kLengthField = "Content-Length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr std::size_t kLongestHeader = 4096;
constexpr std::size_t kLongestBody = 256 * kMebibyte;

struct Header {
  std::optional<std::size_t> length;
  bool isUtf8 = true;
};

std::optional<std::size_t> numberIn(std::string_view text) {
  std::size_t number = 0;
  const bool isInvalid = llvm::StringRef(text).getAsInteger(10, number);
  return isInvalid ? std::nullopt : std::optional(number);
}

Header parseHeader(std::string_view text) {
  Header header;
  const std::string fields = lowerCase(text);
  for (const std::string_view field : split(fields, '\n')) {
    const std::size_t colon = field.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view name = trim(field.substr(0, colon));
    const std::string_view value = trim(field.substr(colon + 1));
    if (name == "content-length") header.length = numberIn(value);
    if (name == "content-type" && value.find("charset") != std::string_view::npos) {
      header.isUtf8 = value.find("utf-8") != value.npos || value.find("utf8") != value.npos;
    }
  }
  return header;
}

}  // namespace

std::string framed(std::string_view body) {
  return concat(kLengthField, ' ', body.size(), kHeaderEnd, body);
}

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, start_);
  start_ = 0;
  buffer_ += bytes;
}

bool FrameReader::findHeader() {
  const std::size_t found = unread().find(kLengthField);
  isOutOfSync_ = found == std::string_view::npos;
  // The first letters of the field may be here already.
  start_ +=
      isOutOfSync_ ? unread().size() - std::min(unread().size(), kLengthField.size() - 1) : found;
  return !isOutOfSync_;
}

Frame FrameReader::skipBadHeader(std::string fault) {
  isOutOfSync_ = true;
  ++start_;
  return {.fault = std::move(fault)};
}

std::optional<Frame> FrameReader::next() {
  if (isOutOfSync_ && !findHeader()) return std::nullopt;
  const std::string_view text = unread();
  const std::size_t headerSize = text.substr(0, kLongestHeader).find(kHeaderEnd);
  if (headerSize == std::string_view::npos) {
    if (text.size() < kLongestHeader) return std::nullopt;
    return skipBadHeader("the header does not end");
  }
  const Header header = parseHeader(text.substr(0, headerSize));
  if (!header.length) return skipBadHeader("the header has no valid Content-Length");
  if (*header.length > kLongestBody) {
    return skipBadHeader(
        concat("the message is over the limit of ", kLongestBody / kMebibyte, " MiB"));
  }
  const std::size_t bodyStart = headerSize + kHeaderEnd.size();
  if (text.size() - bodyStart < *header.length) return std::nullopt;
  start_ += bodyStart + *header.length;
  if (!header.isUtf8) return Frame{.fault = "the only charset is utf-8"};
  return Frame{.body = std::string(text.substr(bodyStart, *header.length))};
}

}  // namespace layerlint::lsp
