#include "explore/init/named_files.h"

#include <algorithm>
#include <map>
#include <span>

#include "config/glob.h"
#include "explore/init/yaml_text.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

constexpr std::string_view kVendorFolders[] = {
    "third_party", "third-party", "thirdparty", "3rdparty",   "3rd_party",
    "3rd-party",   "vendor",      "vendored",   "extern",     "external",
    "externals",   "deps",        "submodules", "subprojects"};
constexpr std::string_view kTestFolders[] = {"test",      "tests",      "unittest",
                                             "unittests", "unit_tests", "unit-tests"};
/// These two lists may also name what a project ships, such as gtest-death-test.h.
constexpr std::string_view kLikelyTestFolders[] = {"testing",    "bench", "benchmark",
                                                   "benchmarks", "fuzz",  "fuzzing"};
constexpr std::string_view kLikelyTestFiles[] = {
    "*_test.*",      "*_tests.*",     "*_unittest.*",   "*-test.*",   "*.test.*",
    "*Test.*",       "*Tests.*",      "*_testing.*",    "testutil.*", "*test_util*",
    "*test_helper*", "*_benchmark.*", "*_benchmarks.*", "*_fuzzer.*"};

/// The first folder on a file's path that has one of the names, with its path; empty if none has.
std::string_view folderAmong(std::string_view file, std::span<const std::string_view> names) {
  for (std::size_t end = file.find('/'); end != file.npos; end = file.find('/', end + 1)) {
    const std::string_view folder = file.substr(0, end);
    if (std::ranges::count(names, lowerCase(fileName(folder))) != 0) return folder;
  }
  return {};
}

/// A folder's name or a pattern for a file's, and the files that it would make tests.
struct TestPattern {
  bool isFolder = false;
  bool isSure = false;
  std::vector<FileId> files;
};

std::map<std::string_view, TestPattern> findTestPatterns(const Graph& graph,
                                                         const std::vector<FileId>& files) {
  std::vector<Glob> patterns;
  for (const std::string_view pattern : kLikelyTestFiles) patterns.emplace_back(pattern);
  std::map<std::string_view, TestPattern> candidates;
  const auto add = [&](std::string_view word, const TestPattern& kind, FileId file) {
    candidates.try_emplace(word, kind).first->second.files.push_back(file);
  };
  for (const FileId file : files) {
    const std::string& name = graph.file(file).name;
    if (const std::string_view folder = folderAmong(name, kTestFolders); !folder.empty()) {
      add(fileName(folder), {.isFolder = true, .isSure = true}, file);
      continue;
    }
    for (std::string_view folder = parentPath(name); !folder.empty(); folder = parentPath(folder)) {
      if (std::ranges::count(kLikelyTestFolders, lowerCase(fileName(folder))) == 0) continue;
      add(fileName(folder), {.isFolder = true}, file);
    }
    for (std::size_t index = 0; index < patterns.size(); ++index) {
      if (patterns[index].matches(fileName(name))) add(kLikelyTestFiles[index], {}, file);
    }
  }
  return candidates;
}

/// By FileId.
std::vector<bool> matchedFiles(const Graph& graph,
                               const std::map<std::string_view, TestPattern>& candidates) {
  std::vector<bool> has(graph.files().size());
  for (const auto& [word, candidate] : candidates) {
    for (const FileId file : candidate.files) has[file] = true;
  }
  return has;
}

/// Other code includes the folder, or a good part of the files, so they are hardly tests.
bool isFalseMatch(const TestPattern& candidate, const Graph& graph,
                  const std::vector<bool>& mayBeTest) {
  const auto isUsed = [&](FileId file) {
    return std::ranges::any_of(graph.file(file).includedBy, [&](IncludeId id) {
      const Include& include = graph.include(id);
      return isHop(include) && graph.file(include.from).isProject() && !mayBeTest[include.from];
    });
  };
  if (candidate.isSure) return false;
  const std::size_t used = std::ranges::count_if(candidate.files, isUsed);
  return candidate.isFolder ? used != 0 : used * 4 >= candidate.files.size();
}

std::string alternatives(const std::vector<std::string>& words) {
  return words.size() == 1 ? words.front() : concat('{', join(words, ","), '}');
}

}  // namespace

NamedFiles takeVendored(const Graph& graph, const VendoredFolders& known,
                        std::vector<FileId>& files) {
  NamedFiles vendored;
  VendoredFolders folders = known;
  std::erase_if(files, [&](FileId file) {
    const std::string& name = graph.file(file).name;
    if (const std::string_view folder = folderAmong(name, kVendorFolders); !folder.empty()) {
      folders.emplace(folder, "by its name");
    } else if (!liesIn(name, known)) {
      return false;
    }
    vendored.files.push_back(file);
    return true;
  });
  for (const auto& [folder, reason] : folders) {
    if (liesIn(folder, folders)) continue;
    vendored.globs.push_back(globForPath(folder) + "/**");
    vendored.reasons.push_back(reason);
  }
  return vendored;
}

NamedFiles takeTests(const Graph& graph, std::vector<FileId>& files) {
  std::map<std::string_view, TestPattern> candidates = findTestPatterns(graph, files);
  std::vector<bool> isTest = matchedFiles(graph, candidates);
  std::erase_if(candidates,
                [&](const auto& entry) { return isFalseMatch(entry.second, graph, isTest); });
  isTest = matchedFiles(graph, candidates);

  NamedFiles tests;
  std::vector<std::string> folders;
  std::vector<std::string> names;
  for (const auto& [word, candidate] : candidates)
    (candidate.isFolder ? folders : names).emplace_back(word);
  if (!folders.empty()) tests.globs.push_back(concat("**/", alternatives(folders), "/**"));
  if (!names.empty()) tests.globs.push_back(concat("**/", alternatives(names)));
  std::erase_if(files, [&](FileId file) -> bool {
    if (isTest[file]) tests.files.push_back(file);
    return isTest[file];
  });
  return tests;
}

}  // namespace layerlint::explore
