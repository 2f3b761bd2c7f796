#pragma once

#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace layerlint::doxygen {

/// Expat, for Doxygen's XML and Graphviz's SVG. Bytes pass through unchanged, since file names need
/// not be UTF-8. A file that declares entities is refused: neither program writes one.
class XmlParser {
 public:
  class Attributes {
   public:
    explicit Attributes(const char** pairs) : pairs_(pairs) {}
    /// Empty if there is none.
    std::string operator[](std::string_view name) const;

   private:
    const char** pairs_;
  };

  explicit XmlParser(std::string path);
  virtual ~XmlParser();
  XmlParser(const XmlParser&) = delete;
  XmlParser& operator=(const XmlParser&) = delete;

  /// Throws Error, naming the file.
  void feed(std::string_view bytes, bool last);

 protected:
  const std::string& path() const { return path_; }
  /// 1 in the outermost element.
  unsigned depth() const { return depth_; }
  /// The text since the last tag.
  std::string text() const;

  // These must not throw.
  virtual void onStart(std::string_view element, const Attributes& attributes) = 0;
  virtual void onEnd(std::string_view element) = 0;

 private:
  void stop(std::string_view problem);

  std::string path_;
  XML_ParserStruct* parser_;
  unsigned depth_ = 0;
  bool started_ = false;
  std::string text_;
  std::string problem_;
};

}  // namespace layerlint::doxygen
