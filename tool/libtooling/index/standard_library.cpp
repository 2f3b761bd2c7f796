#include "symbols/standard_library.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>

#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {

std::string standardNameOf(std::string_view spelling) {
  namespace stdlib = clang::tooling::stdlib;
  const auto isStandard = [](std::string_view name) {
    const std::string angled = concat('<', name, '>');
    return stdlib::Header::named(angled, stdlib::Lang::CXX) ||
           stdlib::Header::named(angled, stdlib::Lang::C);
  };
  if (!isStandard(spelling)) return {};
  if (!spelling.ends_with(".h")) return std::string(spelling);
  std::string cxxName = concat('c', spelling.substr(0, spelling.size() - 2));
  return isStandard(cxxName) ? cxxName : std::string(spelling);
}

const std::unordered_map<std::string, std::vector<NameHash>>& standardDeclarations() {
  namespace stdlib = clang::tooling::stdlib;
  static const auto declarations = [] {
    std::unordered_map<std::string, std::vector<NameHash>> byHeader;
    for (const stdlib::Lang language : {stdlib::Lang::C, stdlib::Lang::CXX}) {
      for (const stdlib::Symbol& symbol : stdlib::Symbol::all(language)) {
        if (const auto header = symbol.header()) {
          byHeader[standardNameOf(header->name().trim("<>"))].push_back(
              hashOfName(symbol.name(), NameScope::Namespace));
        }
      }
    }
    for (auto& [header, names] : byHeader) sortUnique(names);
    return byHeader;
  }();
  return declarations;
}

}  // namespace layerlint
