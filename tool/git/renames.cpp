#include "git/renames.h"

#include <cerrno>
#include <cstring>
#include <vector>

#include "git/repository.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::git {
namespace {

/// Comparing each deleted file with each added one takes quadratic time.
constexpr int kMostRenames = 3000;

void writeTexts(const Texts& texts, const std::string& folder) {
  for (const auto& [name, contents] : texts) {
    const std::string path = joinPath(folder, name);
    makeFolders(std::string(parentPath(path)));
    if (!writeScratchFile(path, contents)) {
      throw Error(concat("cannot write '", path, "': ", std::strerror(errno),
                         "; set TMPDIR to a folder with room"));
    }
  }
}

}  // namespace

std::map<std::string, std::string> findRenames(const Texts& deleted, const Texts& added) {
  std::map<std::string, std::string> renames;
  if (deleted.empty() || added.empty()) return renames;
  const TemporaryFolder scratch;
  writeTexts(deleted, scratch.path() + "/old");
  writeTexts(added, scratch.path() + "/new");
  // -O cancels diff.orderFile, which git would look for in the scratch folder.
  const std::string output =
      Repository(scratch.path())
          .run({"diff", "--no-index", "--no-ext-diff", "--find-renames", concat("-l", kMostRenames),
                "-O/dev/null", "--diff-filter=R", "--name-status", "-z", "old", "new"},
               {}, 1);
  const std::vector<std::string_view> fields = split(output, '\0');
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3) {
    renames.emplace(pathFrom("old", fields[at + 1]), pathFrom("new", fields[at + 2]));
  }
  return renames;
}

}  // namespace layerlint::git
