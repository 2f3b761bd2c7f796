#include "doxygen/read/page_ids.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MD5.h>

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

constexpr std::size_t kLongestId = 128;
constexpr std::size_t kHashLength = 32;

// "_1" stands for the first of kShortEscapes, and "_00" for the first of kLongEscapes.
constexpr std::string_view kShortEscapes = ":/<>*&|.!";
constexpr std::string_view kLongEscapes = ", {}?^%()+=$\\@][#\"~';`";
constexpr std::string_view kLongCodes = "0123456789abcdefghijkl";

bool isLowerHex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == npos;
}

/// The byte of a leading "_xC3", or 0.
unsigned escapedByte(std::string_view text) {
  if (text.size() < 4 || !text.starts_with("_x") ||
      text.substr(2, 2).find_first_not_of("0123456789ABCDEF") != npos) {
    return 0;
  }
  return llvm::hexFromNibbles(text[2], text[3]);
}

enum class Unicode { Escaped, Kept, KeptLosingNextByte };

std::string encode(std::string_view name, bool keepsCase, Unicode unicode) {
  std::string id;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char character = name[at];
    const auto byte = static_cast<unsigned char>(character);
    if (character == '_') {
      id += "__";
    } else if (const std::size_t index = kShortEscapes.find(character); index != npos) {
      id += concat('_', index + 1);
    } else if (const std::size_t code = kLongEscapes.find(character); code != npos) {
      id += concat("_0", kLongCodes[code]);
    } else if (byte >= 0x80 && unicode == Unicode::Escaped) {
      id += concat("_x", llvm::utohexstr(byte));
    } else if (byte >= 0x80) {
      const unsigned length = llvm::getNumBytesForUTF8(byte);
      id += name.substr(at, length);
      at += unicode == Unicode::Kept ? length - 1 : length;
    } else if (!keepsCase && llvm::isUpper(character)) {
      id += concat('_', llvm::toLower(character));
    } else {
      id += character;
    }
  }
  if (id.size() < kLongestId) return id;
  const auto hash = llvm::MD5::hash(llvm::arrayRefFromStringRef(id)).digest();
  return concat(id.substr(0, kLongestId - kHashLength), std::string_view(hash.str()));
}

}  // namespace

std::string decodeId(std::string_view id) {
  std::string name;
  while (!id.empty()) {
    std::size_t length = 2;
    // Without CASE_SENSE_NAMES "X86" is "_x86", so a low byte counts only within a character.
    const bool inCharacter = !name.empty() && static_cast<unsigned char>(name.back()) >= 0x80;
    if (id[0] != '_' || id.size() == 1) {
      name += id[0];
      length = 1;
    } else if (const unsigned byte = escapedByte(id); byte >= (inCharacter ? 0x80 : 0xA0)) {
      name += static_cast<char>(byte);
      length = 4;
    } else if (id[1] == '0' && id.size() > 2 && kLongCodes.find(id[2]) != npos) {
      name += kLongEscapes[kLongCodes.find(id[2])];
      length = 3;
    } else if (id[1] >= '1' && id[1] <= '9') {
      name += kShortEscapes[id[1] - '1'];
    } else {
      name += llvm::toUpper(id[1]);
    }
    id.remove_prefix(length);
  }
  return name;
}

bool isShortId(std::string_view id) {
  return id.size() >= 6 && id.size() <= 9 && id[0] == 'a' &&
         id.find_first_not_of("0123456789", 1) == npos;
}

bool isHashedId(std::string_view id) {
  return id.size() == kLongestId && isLowerHex(id.substr(kLongestId - kHashLength));
}

bool isLossyId(std::string_view id) {
  return isHashedId(id) || !llvm::isASCII(llvm::StringRef(id));
}

std::vector<std::string> encodeId(std::string_view name) {
  std::vector<std::string> ids;
  for (const Unicode unicode : {Unicode::Escaped, Unicode::Kept, Unicode::KeptLosingNextByte}) {
    for (const bool keepsCase : {true, false}) ids.push_back(encode(name, keepsCase, unicode));
  }
  return ids;
}

std::vector<std::string_view> tailsOf(std::string_view path) {
  std::vector<std::string_view> tails;
  for (std::size_t start = path.size(); start-- > 0;) {
    if (path[start] != '/' && (start == 0 || path[start - 1] == '/')) {
      tails.push_back(path.substr(start));
    }
  }
  return tails;
}

bool isHashFolder(std::string_view name) {
  return (name.size() == 2 || name.size() == 3) && name[0] == 'd' && isLowerHex(name);
}

Link parseLink(std::string_view link) {
  Link parsed;
  if (const std::size_t dollar = link.rfind('$'); dollar != npos) {
    parsed.external = dollar > 0;
    link.remove_prefix(dollar + 1);
  }
  link = link.substr(0, link.find('#'));
  for (const std::string_view folder : split(parentPath(link), '/')) {
    parsed.external |= folder != ".." && folder != "." && !isHashFolder(folder);
  }
  std::string_view id = fileName(link);
  id = id.substr(0, id.find('.'));
  if (id.ends_with("_source")) id.remove_suffix(std::string_view("_source").size());
  parsed.id = id;
  return parsed;
}

}  // namespace layerlint::doxygen
