#include "config/builtin_checks.h"

#include <gmock/gmock.h>
#include <llvm/Support/JSON.h>

#include <filesystem>

#include "support/files.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

/// The object at `keys` in the rules file's schema. Empty if there is none.
llvm::json::Object schemaObjectAt(std::initializer_list<const char*> keys) {
  auto schema = llvm::json::parse(
      readFile(sourcePath("rules/layerlint.schema.json"), "the schema", kMebibyte));
  if (!schema) {
    ADD_FAILURE() << "rules/layerlint.schema.json: " << llvm::toString(schema.takeError());
    return {};
  }
  const llvm::json::Object* object = schema->getAsObject();
  for (const char* key : keys) object = object != nullptr ? object->getObject(key) : nullptr;
  return object != nullptr ? *object : llvm::json::Object();
}

TEST(CheckTable, EveryCheckHasAPageAndEveryPageACheck) {
  for (const BuiltinCheck& check : builtinChecks()) {
    const std::string page = concat("docs/checks/", check.name, ".md");
    const std::string heading = concat("# ", check.name);
    EXPECT_TRUE(tryReadFile(sourcePath(page), kMebibyte).value_or("").starts_with(heading + '\n'))
        << "the check '" << check.name << "' has no page; write " << page << ", starting with '"
        << heading << "'";
  }
  for (const auto& page : std::filesystem::directory_iterator(sourcePath("docs/checks"))) {
    EXPECT_TRUE(findBuiltinCheck(page.path().stem().string()) != nullptr)
        << page.path() << " has no check; add a line to tool/config/builtin_checks.def";
  }
}

TEST(CheckTable, TheSchemaListsTheSameChecks) {
  const llvm::json::Object entries = schemaObjectAt({"properties", "checks", "properties"});
  for (const BuiltinCheck& check : builtinChecks()) {
    constexpr std::string_view kSeverities[] = {"off", "warning", "error"};
    EXPECT_TRUE(entries.getObject(check.name) != nullptr)
        << "the check '" << check.name << "' is not in rules/layerlint.schema.json; add this under "
        << "properties.checks.properties:\n\"" << check.name << R"(": {"description": ")"
        << check.summary << ". Default: " << kSeverities[static_cast<int>(check.byDefault)]
        << R"(.", "allOf": [{"$ref": "#/definitions/check"}]})";
  }
  for (const auto& entry : entries) {
    EXPECT_TRUE(findBuiltinCheck(entry.first.str()) != nullptr)
        << "the schema's '" << entry.first.str()
        << "' is no check; add a line to tool/config/builtin_checks.def";
  }
}

TEST(RuleKindTable, EveryKindIsInTheSchema) {
  const llvm::json::Object entries = schemaObjectAt({"definitions", "rule", "properties"});
  for (const char* key : {
#define RULE_KIND(KEY, TYPE, READER) KEY,
#include "config/rule_kinds.def"
       }) {
    EXPECT_TRUE(entries.getObject(key) != nullptr)
        << "the rule kind '" << key
        << "' is not in rules/layerlint.schema.json; add it under definitions.rule.properties";
  }
}

}  // namespace
}  // namespace layerlint::test
