// Any text is a baseline or an Error, and a baseline that is written again means the same.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "report/baseline.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint;
  std::vector<BaselineEntry> entries;
  try {
    entries = parseBaseline({reinterpret_cast<const char*>(data), size}, "/baseline");
  } catch (const Error&) {
    return 0;
  }
  const std::string text = spellBaseline(entries);
  if (spellBaseline(parseBaseline(text, "/baseline")) != text) std::abort();

  std::vector<Finding> findings;
  findings.reserve(entries.size());
  for (const BaselineEntry& entry : entries) {
    findings.push_back(
        {.rule = entry.rule, .identity = entry.identity, .inactive = entry.inactive});
  }
  // An edge that is there twice is kept once.
  const bool hasEdges = std::ranges::any_of(entries, &BaselineEntry::isEdge);
  const std::vector<BaselineEntry> pruned = pruneBaseline(entries, findings);
  if (spellBaseline(pruneBaseline(pruned, findings)) != spellBaseline(pruned)) std::abort();
  if (!hasEdges && spellBaseline(pruned) != text) std::abort();
  return 0;
}
