#include "bench/diff_bench.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "bench/measure.h"
#include "support/error.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

using Words = std::vector<std::string>;

Words extended(Words command, const Words& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

Words asDiff(Words check) {
  check.insert(check.begin() + 1, {"diff", "HEAD"});
  return check;
}

/// Ten files: five sources and four headers, spread over the project, get one more include, and
/// one header is new. That is the hard case, since the base's scan cannot start from the branch's.
class TenFileChange {
 public:
  explicit TenFileChange(const std::string& root) {
    commitCopy(root);
    const std::string names =
        runProcess({.arguments = {"git", "ls-files", "-z"}, .folder = root}).output;
    Words sources;
    Words headers;
    for (const std::string_view name : split(names, '\0')) {
      if (isSourcePath(name)) sources.push_back(joinPath(root, name));
      if (isHeaderPath(name)) headers.push_back(joinPath(root, name));
    }
    if (sources.size() < 6 || headers.size() < 5)
      throw Error("the project has too few files to change ten");
    for (std::size_t index = 1; index <= 5; ++index)
      add(sources[index * sources.size() / 6], "<stddef.h>");
    for (std::size_t index = 2; index <= 4; ++index)
      add(headers[index * headers.size() / 5], "<float.h>");
    const std::string& header = headers[headers.size() / 5];
    add(header, "\"added_by_bench.h\"");
    texts_[joinPath(parentPath(header), "added_by_bench.h")] = {std::nullopt, "#pragma once\n"};
    apply(true);
  }

  void apply(bool isChanged) const {
    for (const auto& [path, texts] : texts_) {
      if (isChanged || texts.first) {
        writeFileAtomically(path, isChanged ? texts.second : *texts.first);
      } else {
        std::filesystem::remove(path);
      }
    }
  }

 private:
  /// A copied .git may point at the original's repository, which must not get the commit.
  static void commitCopy(const std::string& root) {
    race({{{"find", ".", "-name", ".git", "-prune", "-exec", "rm", "-rf", "{}", "+"}},
          {{"git", "init", "--quiet"}},
          {{"git", "add", "--all"}},
          {{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c",
            "gc.auto=0", "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message",
            "The base"}}},
         root, 1);
  }

  void add(const std::string& path, std::string_view header) {
    const std::string text = readFile(path, "the file to change", kLargestSource);
    texts_[path] = {text, concat(text, "\n#include ", header, '\n')};
  }

  /// By path: before and after.
  std::map<std::string, std::pair<std::optional<std::string>, std::string>> texts_;
};

}  // namespace

void measureDiff(const Words& check, const std::string& root) {
  const TenFileChange change(root);
  for (const std::string doxygen : {"off", "run"}) {
    const Words cold = extended(check, {"--no-cache", "--doxygen", doxygen});
    const auto figures = race({{asDiff(cold)}, {cold}}, root, 5);
    printRow(concat("diff of ten files, cold, --doxygen ", doxygen), figures[0].seconds * 1e3,
             figures[1].seconds * 1e3, "ms", 2.5, true);
    printRow("the same: CPU time", figures[0].cpuSeconds * 1e3, figures[1].cpuSeconds * 1e3, "ms",
             0, true);
  }
  race({{check}, {asDiff(check)}}, root, 2);
  const auto warm = race({{asDiff(check)}, {check}}, root, 11);
  printRow("diff again (beside a warm check)", warm[0].seconds * 1e3, warm[1].seconds * 1e3, "ms",
           5, true);
  printRow("the same: CPU time", warm[0].cpuSeconds * 1e3, warm[1].cpuSeconds * 1e3, "ms", 0, true);

  // The first diff of a branch finds the cache as a check of the base has left it.
  const auto startBranch = [&] {
    const auto folder = std::ranges::find(check, "--cache-dir") + 1;
    std::filesystem::remove_all(*folder);
    change.apply(false);
    race({{check}}, root, 2);
    change.apply(true);
  };
  const auto first = race({{asDiff(check), startBranch}, {check, startBranch}}, root, 3);
  const double rescan = first[1].seconds - warm[1].seconds;
  printRow("first diff (beside 5 warm checks and a rescan)", first[0].seconds * 1e3,
           (5 * warm[1].seconds + rescan) * 1e3, "ms", 1, true);
  change.apply(false);
}

void measureDiffMemory(const Words& check, const std::string& root) {
  const TenFileChange change(root);
  const Words cold = extended(check, {"--no-cache", "--doxygen", "off"});
  const auto figures = race({{asDiff(cold)}, {cold}}, root, 1);
  printRow("diff of ten files: peak memory", figures[0].megabytes, 2000, "MB", 1, true);
  printRow("the same: time (beside a cold check)", figures[0].seconds * 1e3,
           figures[1].seconds * 1e3, "ms", 0, true);
  change.apply(false);
}

}  // namespace layerlint::bench
