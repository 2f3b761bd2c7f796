// Holds `diff` to what the other commands say about two real checkouts.
#include <algorithm>
#include <iterator>
#include <map>
#include <random>
#include <set>

#include "diff/git_project.h"
#include "report/baseline_file.h"
#include "support/random_project.h"

namespace layerlint::test {
namespace {

using Rows = std::multiset<std::string>;
using Names = std::map<std::string, std::string>;

constexpr std::string_view kHistoryRules = R"(version: 1
layers:
  a: {files: [a/**, src/**], optional: true}
rules:
  - {name: far, forbid: {from: [src/**, a/*.c*], to: [last/h3.h, last/h4.h, last/h5.h]}}
  - {name: near, forbid: {from: a, to: last/**, direct: true}}
  - {name: loops, acyclic: {in: '**', by: folder}}
)";

Rows without(const Rows& one, const Rows& other) {
  Rows rest;
  std::ranges::set_difference(one, other, std::inserter(rest, rest.end()));
  return rest;
}

Rows rowsOf(const std::vector<std::string>& rows) {
  return {rows.begin(), rows.end()};
}

std::string renamed(const std::string& name, const Names& names) {
  return names.contains(name) ? names.at(name) : name;
}

/// What the commands that know nothing of git say about the files on disk.
struct Checkout {
  explicit Checkout(const Project& project)
      : edges(rowsOf(ask(project, {"graph", "--by", "folder"}).rows("edges", {"from", "to"}))),
        files(ask(project, {"graph"})),
        bytes(ask(project, {"cost"}).text("bytes")) {
    project.remove("../now");
    project.scan({"baseline", "--baseline", "../now", "--cache-dir", "../cache"});
    findings = parseBaseline(project.read("../now"), "now");
    std::erase_if(edges, [](const std::string& edge) {
      const std::vector<std::string_view> ends = split(edge, ' ');
      return ends[0] == ends[1] || edge.find('<') != npos;
    });
  }

  static JsonOutput ask(const Project& project, Arguments arguments) {
    arguments.insert(arguments.end(), {"--format", "json", "--cache-dir", "../cache"});
    return JsonOutput(project.scan(arguments));
  }

  Rows edges;
  JsonOutput files;
  std::string bytes;
  std::vector<BaselineEntry> findings;
};

/// The includes between project files.
Rows includesIn(const JsonOutput& json, std::string_view keys, const Names& names = {}) {
  Rows rows;
  for (const std::string& row : json.rows(keys, {"from", "to"})) {
    if (row.find('<') != npos) continue;
    const std::size_t space = row.find(' ');
    rows.insert(
        concat(renamed(row.substr(0, space), names), ' ', renamed(row.substr(space + 1), names)));
  }
  return rows;
}

/// A rule and a file for each finding, as before findings were moved to their cause.
std::set<std::string> faultsIn(const JsonOutput& json, std::string_view keys, bool withGrown) {
  std::set<std::string> faults;
  for (const llvm::json::Value& finding : json.array(keys)) {
    const std::string rule = JsonOutput::textOf(JsonOutput::at(finding, "rule"));
    if (!withGrown && JsonOutput::textOf(finding).find("the baseline has") != npos) continue;
    const llvm::json::Array* files = finding.getAsObject()->getArray("files");
    for (const auto& file : files ? *files : llvm::json::Array{JsonOutput::at(finding, "file")}) {
      faults.insert(rule == "loops" ? rule : concat(rule, ' ', JsonOutput::textOf(file)));
    }
  }
  return faults;
}

/// The faults on disk that a baseline of the other checkout lets through.
std::set<std::string> faultsBeyond(const Project& project, std::vector<BaselineEntry> entries,
                                   const Names& names, bool withGrown) {
  const auto isGone = [&](const std::string& name) {
    return name.ends_with(".h") && !entryExists(project.path(name));
  };
  for (BaselineEntry& entry : entries) {
    Identity& identity = entry.identity;
    identity.subject = renamed(identity.subject, names);
    identity.object = renamed(identity.object, names);
    for (std::string& member : identity.members) member = renamed(member, names);
    std::ranges::sort(identity.members);
  }
  // Or the baseline would guess at renames of its own.
  std::erase_if(entries, [&](const BaselineEntry& entry) {
    return isGone(entry.identity.subject) || isGone(entry.identity.object);
  });
  project.write("../other", spellBaseline(entries));
  return faultsIn(Checkout::ask(project, {"--baseline", "../other"}), "findings", withGrown);
}

/// Moves a header, or points the symlink that some commands search at another folder.
void rearrange(const Project& project, std::mt19937& random) {
  const Arguments folders = {"a", "b", "a/sub"};
  const std::string header = concat("/h", random() % 6, ".h");
  const std::string& from = folders[random() % 3];
  const std::string& to = folders[random() % 3];
  if (random() % 4 == 0) {
    project.tool({"ln", "-sfn", to, "link"});
  } else if (from != to && entryExists(project.path(from + header))) {
    project.write(to + header, project.read(from + header));
    project.remove(from + header);
  }
}

TEST(History, DiffIsTheDifferenceOfTwoCheckouts) {
  std::map<std::string, std::size_t> seen;
  for (unsigned seed = 1; seed <= seedsToTry(2); ++seed) {
    RandomProject project(seed);
    std::mt19937 random(seed);
    project.write("layerlint.yaml", kHistoryRules);
    // The repository is the folder above, so that it has the headers outside the project too.
    project.write("../.gitignore", "build/\n/cache/\n/now\n/other\n");
    for (const char* folder : {"a/sub", "b", "../outside"})
      project.write(concat(folder, "/.keep"), "");
    runGit(project, {"init", "--quiet", ".."});
    commitEverything(project, "..");
    for (int step = 0; step < 4; ++step) {
      SCOPED_TRACE(concat("seed ", seed, ", step ", step));
      for (unsigned edits = 1 + random() % 4; edits > 0; --edits) project.editAtRandom();
      rearrange(project, random);
      rearrange(project, random);
      const Arguments diffArguments = {"diff", "--by", "folder", "--format", "json"};
      const auto runDiff = [&](Arguments arguments) {
        arguments.insert(arguments.begin(), diffArguments.begin(), diffArguments.end());
        return project.scan(arguments);
      };
      const JsonOutput diff(runDiff({"HEAD"}));
      commitEverything(project, "..");
      const JsonOutput committed(runDiff({"HEAD~", "--no-cache"}));
      const JsonOutput plain(runDiff({"HEAD~", "--plain-scan"}));
      for (const char* key : {"files", "findings", "includes", "edges", "bytes", "rebuilt"}) {
        EXPECT_EQ(committed.text(key), diff.text(key)) << key;
      }

      Names forward;
      Names backward;
      const std::string moves = runGit(project, {"diff", "-M", "--relative", "--diff-filter=R",
                                                 "--name-status", "HEAD~", "HEAD"});
      for (const std::string_view line : split(moves, '\n')) {
        const std::vector<std::string_view> words = split(line, '\t');
        forward.emplace(words[1], words[2]);
        backward.emplace(words[2], words[1]);
      }
      const Checkout after(project);
      runGit(project, {"checkout", "--quiet", "HEAD~"});
      const Checkout before(project);
      EXPECT_EQ(plain.text("bytes.before"),
                Checkout::ask(project, {"cost", "--plain-scan"}).text("bytes"));
      std::set<std::string> fixed = faultsBeyond(project, after.findings, backward, false);
      runGit(project, {"checkout", "--quiet", "main"});
      std::set<std::string> added = faultsBeyond(project, before.findings, forward, true);

      EXPECT_EQ(diff.text("bytes.before"), before.bytes);
      EXPECT_EQ(diff.text("bytes.after"), after.bytes);
      EXPECT_EQ(rowsOf(diff.rows("edges.added", {"from", "to"})),
                without(after.edges, before.edges));
      EXPECT_EQ(rowsOf(diff.rows("edges.removed", {"from", "to"})),
                without(before.edges, after.edges));
      const Rows old = includesIn(before.files, "includes", forward);
      const Rows now = includesIn(after.files, "includes");
      EXPECT_EQ(includesIn(diff, "includes.added"), without(now, old));
      EXPECT_EQ(includesIn(diff, "includes.removed", forward), without(old, now));
      std::set<std::string> reportedNew = faultsIn(diff, "findings.new", true);
      std::set<std::string> reportedFixed = faultsIn(diff, "findings.fixed", true);
      // A baseline cannot tell that a cycle of folders has moved with its files.
      for (auto* faults : {&added, &fixed, &reportedNew, &reportedFixed}) {
        if (!forward.empty()) faults->erase("loops");
      }
      EXPECT_EQ(reportedNew, added);
      EXPECT_EQ(reportedFixed, fixed);
      seen["new findings"] += added.size();
      seen["fixed findings"] += fixed.size();
      seen["renames"] += forward.size();
      seen["edges"] += diff.array("edges.added").size() + diff.array("edges.removed").size();
    }
  }
  for (const auto& [what, count] : seen) EXPECT_GT(count, 0) << what;
}

}  // namespace
}  // namespace layerlint::test
