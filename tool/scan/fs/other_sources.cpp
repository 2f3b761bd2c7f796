#include "scan/fs/other_sources.h"

#include <algorithm>

#include "support/files.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

// clang-format off
constexpr std::string_view kExtensions[] = {
    ".rc", ".rc2", ".idl", ".odl",
    ".metal", ".glsl", ".vert", ".frag", ".geom", ".comp", ".tesc", ".tese", ".mesh", ".task",
    ".rgen", ".rchit", ".rahit", ".rmiss", ".rint", ".rcall", ".hlsl", ".hlsli", ".fx", ".fxh",
    ".usf", ".ush", ".slang", ".cl", ".ispc", ".hip",
    ".s", ".sx", ".asm", ".lds", ".ld", ".dts", ".dtsi", ".f", ".f90",
    ".y", ".yy", ".ypp", ".l", ".lpp", ".rl", ".re", ".i", ".ino", ".in", ".inc", ".def"};
// clang-format on

/// Line by line, because these files do not have C's comments and literals.
std::vector<std::string> spellingsIn(std::string text) {
  std::ranges::replace(text, '\r', '\n');
  std::vector<std::string> spellings;
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (!line.starts_with('#') && !line.starts_with('%')) continue;  // SWIG has %include.
    line = trim(line.substr(1));
    if (!line.starts_with("include") && !line.starts_with("import")) continue;
    const std::size_t open = line.find_first_of("\"<");
    if (open == std::string_view::npos) continue;
    line.remove_prefix(open + 1);
    spellings.emplace_back(line.substr(0, line.find_first_of("\">")));
  }
  return spellings;
}

}  // namespace

bool isOtherSource(std::string_view name) {
  return std::ranges::count(kExtensions, lowerCase(extensionOf(name))) != 0;
}

std::vector<OtherSource> readOtherSources(const std::string& root, std::vector<std::string> names,
                                          const Overlays& overlays) {
  for (const auto& [path, contents] : overlays) {
    if (isWithin(path, root) && isOtherSource(path) && !entryExists(path)) {
      names.emplace_back(pathFrom(root, path));
    }
  }
  std::vector<OtherSource> sources;
  for (const std::string& name : names) {
    std::string path = joinPath(root, name);
    if (auto text = overlays.read(path, kLargestSource)) {
      sources.push_back({std::move(path), spellingsIn(withoutByteOrderMark(std::move(*text)))});
    }
  }
  return sources;
}

}  // namespace layerlint::scan
