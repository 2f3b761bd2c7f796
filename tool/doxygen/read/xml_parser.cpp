#include "doxygen/read/xml_parser.h"

#include <expat.h>

#include <algorithm>
#include <new>
#include <utility>

#include "doxygen/read/bad_output.h"

namespace layerlint::doxygen {
namespace {

constexpr unsigned kDeepestNesting = 1000;
constexpr std::size_t kLongestText = kMebibyte;

/// Expat was told that the file is Latin-1, and hands it over as UTF-8.
std::string originalBytes(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool widened = (text[at] & 0xFE) == 0xC2 && at + 1 < text.size();
    bytes += widened ? static_cast<char>((text[at] & 3) << 6 | (text[at + 1] & 0x3F)) : text[at];
    at += widened ? 1 : 0;
  }
  return bytes;
}

bool isUnexpectedEnd(XML_Error error) {
  return error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
         error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
}

}  // namespace

std::string XmlParser::Attributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (name == pair[0]) return originalBytes(pair[1]);
  }
  return {};
}

XmlParser::XmlParser(std::string path)
    : path_(std::move(path)), parser_(XML_ParserCreate("ISO-8859-1")) {
  if (parser_ == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser_, this);
  XML_SetElementHandler(
      parser_,
      [](void* data, const char* element, const char** attributes) {
        auto& self = *static_cast<XmlParser*>(data);
        self.text_.clear();
        if (++self.depth_ > kDeepestNesting) {
          self.stop(concat("nests deeper than the limit of ", kDeepestNesting, " elements"));
        }
        self.onStart(element, Attributes(attributes));
      },
      [](void* data, const char* element) {
        auto& self = *static_cast<XmlParser*>(data);
        self.onEnd(element);
        self.text_.clear();
        --self.depth_;
      });
  XML_SetCharacterDataHandler(parser_, [](void* data, const char* text, int length) {
    auto& self = *static_cast<XmlParser*>(data);
    if (self.text_.size() < kLongestText) self.text_.append(text, length);
  });
  XML_SetEntityDeclHandler(parser_, [](void* data, const char*, int, const char*, int, const char*,
                                       const char*, const char*, const char*) {
    static_cast<XmlParser*>(data)->stop("declares an XML entity, which Doxygen never does");
  });
}

XmlParser::~XmlParser() {
  XML_ParserFree(parser_);
}

std::string XmlParser::text() const {
  return originalBytes(text_);
}

void XmlParser::stop(std::string_view problem) {
  problem_ = problem;
  XML_StopParser(parser_, XML_FALSE);
}

void XmlParser::feed(std::string_view bytes, bool last) {
  if (!started_ && bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (!started_ && bytes.empty() && last) rejectOutput(path_, "is empty");
  started_ = true;
  if (XML_Parse(parser_, bytes.data(), static_cast<int>(bytes.size()), last) == XML_STATUS_OK)
    return;
  if (!problem_.empty()) rejectOutput(path_, problem_);
  const XML_Error error = XML_GetErrorCode(parser_);
  if (isUnexpectedEnd(error)) rejectOutput(path_, "is cut off");
  rejectOutput(path_, concat("is not XML at line ", XML_GetCurrentLineNumber(parser_), " (",
                             XML_ErrorString(error), ')'));
}

}  // namespace layerlint::doxygen
