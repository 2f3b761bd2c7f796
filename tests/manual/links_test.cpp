// The links among README.md and the pages under docs/.
#include <gmock/gmock.h>

#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/manual_page.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

/// The anchors that GitHub gives to the headings. A repeated heading gets only its first.
std::set<std::string> anchorsIn(std::string_view prose) {
  std::set<std::string> anchors;
  for (const std::string_view line : split(prose, '\n')) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const char letter : lowerCase(line.substr(line.find(' ') + 1))) {
      if (letter == ' ') anchor += '-';
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' || letter == '_') {
        anchor += letter;
      }
    }
    anchors.insert(anchor);
  }
  return anchors;
}

/// The targets of `[text](target)`, but for those on other sites.
std::vector<std::string> linksIn(std::string_view prose) {
  std::vector<std::string> links;
  for (std::size_t at = prose.find("]("); at != npos; at = prose.find("](", at + 2)) {
    const std::string_view link = prose.substr(at + 2, prose.find(')', at) - at - 2);
    if (link.find("://") == npos) links.emplace_back(link);
  }
  return links;
}

TEST(Manual, EveryLinkLeadsSomewhereAndEveryPageIsLinked) {
  std::map<std::string, std::string> pages = {{"README.md", readManualPage("README.md").prose}};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath("docs"))) {
    if (entry.path().extension() != ".md") continue;
    const std::string name = "docs" / entry.path().lexically_relative(sourcePath("docs"));
    pages[name] = readManualPage(name).prose;
  }
  std::set<std::string> linked = {"README.md"};
  for (const auto& [name, prose] : pages) {
    for (const std::string& link : linksIn(prose)) {
      SCOPED_TRACE(concat(name, " links to ", link));
      const std::size_t hash = link.find('#');
      const std::string target =
          hash == 0 ? name : normalPath(joinPath(parentPath(name), link.substr(0, hash)));
      EXPECT_TRUE(std::filesystem::exists(sourcePath(target)));
      if (target != name) linked.insert(target);
      if (hash != npos && pages.contains(target)) {
        EXPECT_THAT(anchorsIn(pages.at(target)), testing::Contains(link.substr(hash + 1)));
      }
    }
  }
  for (const auto& [name, prose] : pages) EXPECT_TRUE(linked.contains(name)) << name;
}

}  // namespace
}  // namespace layerlint::test
