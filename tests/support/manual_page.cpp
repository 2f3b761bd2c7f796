#include "support/manual_page.h"

#include "support/files.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {

ManualPage readManualPage(std::string_view name) {
  const std::string text = readFile(sourcePath(name), "the page", kMebibyte);
  ManualPage page;
  bool inBlock = false;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("```")) {
      inBlock = !inBlock;
      if (inBlock) page.blocks.push_back({std::string(line.substr(3)), ""});
    } else {
      (inBlock ? page.blocks.back().text : page.prose) += concat(line, '\n');
    }
  }
  return page;
}

}  // namespace layerlint::test
