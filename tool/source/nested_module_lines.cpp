#include "source/nested_module_lines.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "source/raw_lexer.h"

namespace layerlint {

void dropNestedModuleLines(std::string_view source, Directives& directives) {
  std::vector<std::uint32_t> offsets;
  for (const Directive& directive : directives.list) {
    if (directive.isModuleLine()) offsets.push_back(directive.hashOffset);
  }
  if (offsets.empty()) return;

  std::vector<std::uint32_t> nested;
  std::vector<bool> open;  // False for the braces of `extern "C++"` and `export`.
  RawLexer lexer(source);
  RawLexer::RawToken last;
  auto next = offsets.begin();
  // The arms of an #if may each open a brace, so a line is nested only if its braces close again.
  std::size_t closed = 0;
  for (RawLexer::RawToken token;
       (next != offsets.end() || closed != nested.size()) && (token = lexer.nextCode()).isCode();
       last = token) {
    for (; next != offsets.end() && *next <= token.offset; ++next) {
      if (std::ranges::count(open, true) != 0) nested.push_back(*next);
    }
    if (token.is('{')) {
      open.push_back(last.text != "export" && !last.text.starts_with("\"C"));
    } else if (token.is('}') && !open.empty()) {
      open.pop_back();
      if (open.empty()) closed = nested.size();
    }
  }
  nested.resize(closed);
  std::erase_if(directives.list, [&](const Directive& directive) {
    return std::ranges::binary_search(nested, directive.hashOffset);
  });
}

}  // namespace layerlint
