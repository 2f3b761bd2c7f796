#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace layerlint::lsp {

/// The content of one message, or why there is none.
struct Frame {
  std::string body;
  std::string fault;

  bool operator==(const Frame&) const = default;
};

/// The body with its header.
std::string framed(std::string_view body);

/// Cuts a stream into messages. After a bad header it finds the start of the next one.
class FrameReader {
 public:
  void feed(std::string_view bytes);

  /// Nothing until the rest of a message has been fed.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(start_); }
  bool findHeader();
  Frame skipBadHeader(std::string fault);

  std::string buffer_;
  std::size_t start_ = 0;
  bool isOutOfSync_ = false;
};

}  // namespace layerlint::lsp
