#include "git/repository.h"

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::git {
namespace {

constexpr std::string_view kHowToDeepen =
    "'git fetch --unshallow' (in CI: 'fetch-depth: 0' on GitHub, 'GIT_DEPTH: 0' on GitLab)";

std::string whatGitSays(const ProcessResult& result) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(result.errors, '\n')) {
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
  return lines.empty() ? concat("git ", result.failure) : concat("git says: ", join(lines, " "));
}

}  // namespace

std::string firstLineOf(std::string_view output) {
  return std::string(output.substr(0, output.find('\n')));
}

ProcessResult Repository::tryRun(std::vector<std::string> arguments, std::string input) const {
  if (!gitFolder_.empty()) {
    arguments.insert(arguments.begin(), {"--git-dir=" + gitFolder_, "--work-tree=."});
  }
  arguments.insert(arguments.begin(), {"git", "-c", "core.fsmonitor=false"});
  // A git hook sets the first two, to paths that are wrong in a submodule.
  std::vector<std::string> environment = {"GIT_DIR", "GIT_WORK_TREE", "GIT_LITERAL_PATHSPECS",
                                          "GIT_OPTIONAL_LOCKS=0"};
  if (!usesIndexOfHook_) environment.emplace_back("GIT_INDEX_FILE");
  return runProcess({.arguments = std::move(arguments),
                     .folder = gitFolder_.empty() ? top_ : gitFolder_,
                     .input = std::move(input),
                     .environment = std::move(environment)});
}

std::string Repository::run(std::vector<std::string> arguments, std::string input,
                            int highestExitCode) const {
  const std::string command = arguments.front();
  ProcessResult result = tryRun(std::move(arguments), std::move(input));
  if (result.exitCode < 0 || result.exitCode > highestExitCode) {
    throw Error(concat("'git ", command, "' failed in '", top_, "'; ", whatGitSays(result)));
  }
  return std::move(result.output);
}

Repository Repository::around(const std::string& folder) {
  if (!findOnPath("git")) throw Error("a comparison with a revision needs git; install it");
  if (!findEnclosingFolder(folder, ".git")) {
    throw Error(concat("'", folder, "' is in no git repository, so it has no base to compare ",
                       "with; work in a 'git clone' of the project, or run 'git init' and commit"));
  }
  std::string top = Repository(folder).run({"rev-parse", "--show-toplevel"});
  if (top.ends_with('\n')) top.pop_back();
  Repository repository(resolvedPath(top));
  if (repository.top_ != folder && Repository(folder).tryRun({"check-ignore", "."}).exitCode == 0) {
    throw Error(concat("the repository '", repository.top_, "' ignores '", folder,
                       "', so it has no base to compare with; run 'git init' there and commit"));
  }
  return repository;
}

bool Repository::isShallow() const {
  return firstLineOf(run({"rev-parse", "--is-shallow-repository"})) == "true";
}

std::string Repository::remote() const {
  const std::string output = run({"remote"});
  const std::vector<std::string_view> names = split(output, '\n');
  if (std::ranges::count(names, "origin") != 0) return "origin";
  return std::string(names.size() == 1 ? names.front() : "");
}

std::string Repository::defaultBranch() const {
  const std::string name = remote();
  if (name.empty()) {
    throw Error(
        "the repository has no remote 'origin' to take the default branch from; name the base, as "
        "in 'layerlint diff main'");
  }
  const ProcessResult head =
      tryRun({"symbolic-ref", "--quiet", "--short", concat("refs/remotes/", name, "/HEAD")});
  if (head.exitCode == 0) return firstLineOf(head.output);
  throw Error(concat("the default branch of '", name, "' is not known here; name the base, as in '",
                     name, "/main', or run 'git remote set-head ", name, " --auto'"));
}

std::string Repository::findCommit(const std::string& revision) const {
  if (revision.empty() || revision.starts_with('-') || revision.starts_with('^')) return {};
  // In two steps, since a suffix would become part of the pattern in ":/text".
  const auto parse = [&](const std::string& text) {
    const ProcessResult result = tryRun({"rev-parse", "--verify", "--quiet", text});
    return result.exitCode == 0 ? firstLineOf(result.output) : "";
  };
  const std::string id = parse(revision);
  return id.empty() ? id : parse(id + "^{commit}");
}

std::string Repository::emptyTree() const {
  return firstLineOf(run({"hash-object", "-t", "tree", "--stdin"}));
}

void Repository::refuseUnknown(const std::string& revision) const {
  if (revision.empty()) throw Error("the base is empty; name a revision, such as origin/main");
  const std::string unknown = concat("git knows no commit '", revision, "' in '", top_, "'; ");
  if (const std::size_t dots = revision.find(".."); dots != npos) {
    throw Error(concat(unknown, "name the base alone, as in '", revision.substr(0, dots), '\''));
  }
  if (revision.ends_with('/')) {
    throw Error(concat(unknown, "the branch's name is missing, as in '", revision,
                       "main'; if it comes from a variable, see that this job sets it"));
  }
  const std::string name = remote();
  const bool isBranch = !name.empty() && revision.find_first_of("~^@:") == npos &&
                        revision.find_first_not_of("0123456789abcdef") != npos;
  const std::string branch(pathFrom(name, revision));
  const std::string tracking = concat(name, '/', branch);
  if (isBranch && !findCommit(tracking).empty()) {
    throw Error(concat(unknown, "did you mean '", tracking, "'?"));
  }
  if (isBranch) {
    throw Error(concat(unknown, "check its name, or run 'git fetch ",
                       isShallow() ? "--unshallow " : "", name, " +", branch, ":refs/remotes/",
                       tracking, tracking == revision ? "'" : concat("' and name ", tracking)));
  }
  if (isShallow()) throw Error(concat(unknown, "the clone is shallow, so run ", kHowToDeepen));
  throw Error(concat(unknown, "check its name with 'git log --all', or run 'git fetch'"));
}

std::vector<std::string> Repository::mergeHeads() const {
  // 'git rev-parse MERGE_HEAD' would give only the first.
  std::string path = run({"rev-parse", "--git-path", "MERGE_HEAD"});
  if (path.ends_with('\n')) path.pop_back();
  const std::string text = tryReadFile(joinPath(top_, path), kMebibyte).value_or("");
  const std::vector<std::string_view> ids = split(text, '\n');
  return {ids.begin(), ids.end()};
}

std::string Repository::mergeBaseWith(const std::string& revision) const {
  if (!revision.empty() && !revision.starts_with('-')) {
    // Git compares the first commit with a merge of all the others.
    std::vector<std::string> arguments = mergeHeads();
    arguments.insert(arguments.begin(), {"merge-base", revision, "HEAD"});
    const ProcessResult found = tryRun(std::move(arguments));
    if (found.exitCode == 0) return firstLineOf(found.output);
  }
  if (findCommit("HEAD").empty()) {
    throw Error(concat("the branch in '", top_, "' has no commit yet; run 'git commit' first"));
  }
  if (findCommit(revision).empty()) refuseUnknown(revision);
  if (isShallow()) {
    throw Error(concat("this shallow clone lacks the merge base of HEAD and '", revision, "'; run ",
                       kHowToDeepen));
  }
  throw Error(concat("HEAD and '", revision, "' have no commit in common; name a revision that ",
                     "the branch started from, as 'git log' shows them"));
}

std::vector<std::string> Repository::filesWithWords(const std::vector<std::string>& words) const {
  std::vector<std::string> paths;
  if (words.empty()) return paths;
  const std::string output =
      run({"grep", "--no-color", "-l", "-z", "-I", "-F", "-w", "-f", "-"}, join(words, "\n"), 1);
  for (const std::string_view name : split(output, '\0')) paths.push_back(joinPath(top_, name));
  return paths;
}

}  // namespace layerlint::git
