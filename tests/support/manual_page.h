#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layerlint::test {

struct CodeBlock {
  std::string language;  ///< The word after the opening fence.
  std::string text;
};

struct ManualPage {
  std::vector<CodeBlock> blocks;
  std::string prose;  ///< The lines outside the blocks.
};

/// Reads a Markdown page of this checkout: "docs/rules.md".
ManualPage readManualPage(std::string_view name);

}  // namespace layerlint::test
