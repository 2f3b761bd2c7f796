#include "lsp/uri.h"

#include <llvm/ADT/StringExtras.h>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

constexpr std::string_view kScheme = "file:";

std::string encoded(std::string_view path) {
  std::string text;
  for (const char byte : path) {
    if (llvm::isAlnum(byte) || std::string_view("/-._~").find(byte) != std::string_view::npos) {
      text += byte;
    } else {
      text += '%' + llvm::toHex(llvm::StringRef(&byte, 1));
    }
  }
  return text;
}

std::string decoded(std::string_view text) {
  std::string path;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '%' && index + 2 < text.size() && llvm::isHexDigit(text[index + 1]) &&
        llvm::isHexDigit(text[index + 2])) {
      path += static_cast<char>(llvm::hexFromNibbles(text[index + 1], text[index + 2]));
      index += 2;
    } else {
      path += text[index];
    }
  }
  return path;
}

}  // namespace

std::string pathOfUri(std::string_view uri) {
  if (lowerCase(uri.substr(0, kScheme.size())) != kScheme) return {};
  uri.remove_prefix(kScheme.size());
  if (uri.starts_with("//")) {
    const std::string_view host = uri.substr(2, uri.find('/', 2) - 2);
    if (!host.empty() && host != "localhost") return {};
    uri.remove_prefix(2 + host.size());
  }
  std::string path = decoded(uri);
  return path.starts_with('/') && path.find('\0') == std::string::npos ? path : std::string();
}

std::string uriNear(std::string_view neighbour, std::string_view path) {
  for (std::string_view folder = neighbour; folder.find('/') != std::string_view::npos;
       folder = folder.substr(0, folder.rfind('/'))) {
    const std::string spelled = pathOfUri(folder);
    if (spelled.size() <= 1) break;
    const std::optional<std::string> real = realPath(spelled);
    if (real && *real != path && isWithin(path, *real)) {
      return concat(folder, folder.ends_with('/') ? "" : "/", encoded(pathFrom(*real, path)));
    }
  }
  return concat(kScheme, "//", encoded(path));
}

}  // namespace layerlint::lsp
