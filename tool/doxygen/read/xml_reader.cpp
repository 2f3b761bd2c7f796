#include "doxygen/read/xml_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <optional>
#include <utility>

#include "doxygen/read/bad_output.h"
#include "doxygen/read/xml_parser.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kLargestIndex = 4096 * kMebibyte;

class OpenFile {
 public:
  explicit OpenFile(const std::string& path) : path_(path) {
    const FileStamp stamp = stampOf(path);
    if (stamp.type == FileType::Absent) rejectOutput(path, "is missing");
    if (stamp.type != FileType::Regular) rejectOutput(path, "is not a regular file");
    if (stamp.size == 0) rejectOutput(path, "is empty");
    size_ = stamp.size;
    if (!file_.emplace(path).isOpen()) fail();
  }

  std::size_t size() const { return size_; }

  std::string read(std::size_t offset, std::size_t length) const {
    std::optional<std::string> bytes = file_->read(offset, std::min(length, size_ - offset));
    if (!bytes) fail();
    return std::move(*bytes);
  }

 private:
  [[noreturn]] void fail() const {
    rejectOutput(path_, concat("cannot be read (", std::strerror(errno), ')'));
  }

  const std::string& path_;
  std::size_t size_ = 0;
  std::optional<RandomAccessFile> file_;
};

class IndexParser : public XmlParser {
 public:
  using XmlParser::XmlParser;

  bool isIndex = false;
  std::vector<std::string> files;

 private:
  void onStart(std::string_view element, const Attributes& attributes) override {
    if (depth() == 1) isIndex = element == "doxygenindex";
    if (depth() == 2 && attributes["kind"] == "file") files.push_back(attributes["refid"]);
  }
  void onEnd(std::string_view) override {}
};

class CompoundParser : public XmlParser {
 public:
  using XmlParser::XmlParser;

  std::string id;  ///< Empty unless the compound is a file.
  std::string location;
  std::vector<std::pair<std::string, std::string>> includes;  ///< Spelling and refid.

 private:
  void onStart(std::string_view element, const Attributes& attributes) override {
    if (element == "compounddef" && attributes["kind"] == "file") id = attributes["id"];
    if (element == "includes") refid_ = attributes["refid"];
    if (element == "location") location = attributes["file"];
  }

  void onEnd(std::string_view element) override {
    if (element == "includes") includes.emplace_back(text(), refid_);
  }

  std::string refid_;
};

/// Where the first element after the file's name and includes starts; npos if not in `head`.
std::size_t endOfIncludes(std::string_view head) {
  std::size_t at = head.find("</compoundname>");
  while (at != npos) {
    at = head.find('<', at + 1);
    constexpr std::string_view kOpening = "<includes ";
    if (at == npos || head.size() - at < kOpening.size()) return npos;
    if (!head.substr(at).starts_with(kOpening)) return at;
    at = head.find("</includes>", at);
  }
  return npos;
}

/// Before 1.14 Doxygen writes an include's spelling as it is, even with a `&` or a `<`.
std::string withSpellingsEscaped(std::string_view head) {
  std::string repaired;
  for (std::size_t tag = 0; (tag = head.find("<includes ")) != npos;) {
    const std::size_t start = head.find('>', tag);
    const std::size_t end = head.find("</includes>", start);
    if (end == npos) break;
    repaired += head.substr(0, start + 1);
    for (std::size_t at = start + 1; at < end; ++at) {
      const std::string_view rest = head.substr(at);
      const bool isEntity = std::ranges::any_of(
          std::initializer_list<std::string_view>{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"},
          [&](std::string_view entity) { return rest.starts_with(entity); });
      if ((rest[0] == '&' && !isEntity) || rest[0] == '<') {
        repaired += rest[0] == '&' ? "&amp;" : "&lt;";
      } else {
        repaired += static_cast<unsigned char>(rest[0]) < ' ' ? ' ' : rest[0];
      }
    }
    head.remove_prefix(end);
  }
  return repaired.append(head);
}

std::string readHead(const OpenFile& file, const std::string& path) {
  for (std::size_t length = kPage; length <= kLargestOutputFile; length *= 4) {
    std::string head = file.read(0, length);
    if (head.find("<doxygen ") == npos && head.size() == kPage)
      rejectOutput(path, "is not Doxygen's XML");
    const std::size_t end = endOfIncludes(head);
    if (end != npos) return withSpellingsEscaped(std::string_view(head).substr(0, end));
    if (length >= file.size()) {
      CompoundParser parser(path);
      parser.feed(withSpellingsEscaped(head), true);
      rejectOutput(path, "is not the XML of a file");
    }
  }
  rejectOutput(path, concat("lists more than the limit of ", kLargestOutputFile / kMebibyte,
                            " MiB of includes"));
}

}  // namespace

void readXmlCompound(const std::string& path, OutputBuilder& builder) {
  const OpenFile file(path);
  CompoundParser parser(path);
  parser.feed(readHead(file, path), false);
  if (parser.id.empty()) rejectOutput(path, "is not the XML of a file");
  // The file's own location is its last element; those before belong to its members.
  const std::string tail = file.read(file.size() - std::min(file.size(), 2 * kPage), 2 * kPage);
  const std::size_t location = tail.rfind("<location ");
  if (location == npos || !trim(tail).ends_with("</doxygen>")) rejectOutput(path, "is cut off");
  parser.feed(std::string_view(tail).substr(location), true);

  const DocumentId id = builder.documentOf({std::string(fileName(parser.id))}, path);
  std::vector<DirectEdge> includes;
  includes.reserve(parser.includes.size());
  for (auto& [spelling, refid] : parser.includes) {
    includes.push_back(
        {std::move(spelling),
         refid.empty() ? kNone : builder.documentOf({std::string(fileName(refid))}, path)});
  }
  builder.setPath(id, std::move(parser.location), path);
  builder.setIncludes(id, Completeness::Listed, std::move(includes));
}

void readXmlIndex(const std::string& path, OutputBuilder& builder) {
  const OpenFile file(path);
  if (file.size() > kLargestIndex) {
    rejectOutput(path, concat("is larger than the limit of ", kLargestIndex / kMebibyte, " MiB"));
  }
  IndexParser index(path);
  for (std::size_t offset = 0; offset < file.size(); offset += kMebibyte) {
    index.feed(file.read(offset, kMebibyte), offset + kMebibyte >= file.size());
  }
  if (!index.isIndex) rejectOutput(path, "is not Doxygen's index");
  const std::string_view folder = parentPath(path);
  for (const std::string& refid : index.files) {
    const std::string compound = normalPath(joinPath(folder, refid + ".xml"));
    if (!isWithin(compound, folder))
      rejectOutput(path, concat("names '", refid, "', outside its folder"));
    readXmlCompound(compound, builder);
  }
}

}  // namespace layerlint::doxygen
