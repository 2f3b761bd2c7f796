#include <gmock/gmock.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <string>

#include "config/yaml_tree.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

TEST(Hooks, TheHookForChangedFilesTakesEachKindOfSource) {
  const std::string path = sourcePath(".pre-commit-hooks.yaml");
  const YamlNode hooks = parseYaml(readFile(path, "the hooks", kMebibyte), path);
  llvm::StringRef pattern = hooks.items.front().find("files")->text;
  ASSERT_TRUE(pattern.consume_front("(?i)"));
  const llvm::Regex files(pattern, llvm::Regex::IgnoreCase);
  for (const char* extension :
       {"cpp", "cu", "hip", "mm", "cppm", "ixx", "mpp", "mxx", "cxxm", "ccm", "c++m"}) {
    const std::string name = concat("src/a.", extension);
    EXPECT_TRUE(isSourcePath(name) && files.match(name)) << name;
  }
  EXPECT_FALSE(files.match("README.md"));
}

}  // namespace
}  // namespace layerlint::test
