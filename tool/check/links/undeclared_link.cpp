#include <algorithm>

#include "check/check_functions.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/link_closure.h"
#include "targets/ownership.h"

namespace layerlint {
namespace {

class LinkChecker {
 public:
  explicit LinkChecker(const CheckContext& context)
      : graph_(context.graph),
        targets_(context.targets.all()),
        ownership_(context.targets, context.graph),
        closure_(context.targets) {}

  bool isUndeclared(const Include& include) {
    const FileOwners& user = ownership_.of(include.from);
    const FileOwners& header = ownership_.of(include.to);
    if (!user.certain || !header.certain || !isInBuild(include, user)) return false;
    // Executables cannot link each other, and tests in particular share headers freely.
    if (allAre(user.owners, Target::Kind::Executable) &&
        allAre(header.owners, Target::Kind::Executable)) {
      return false;
    }
    return !mayUseAny(user.providers, header.providers) &&
           std::ranges::none_of(header.owners, [&](TargetId owner) {
             return mayUseAny(user.providers, closure_.variantsOf(owner));
           });
  }

  Finding describe(const Include& include) const {
    const File& includer = graph_.file(include.from);
    const File& header = graph_.file(include.to);
    const Target& user = preferredOwner(include.from);
    const Target& owner = preferredOwner(include.to);
    const Location location = graph_.locationOf(include);
    return {.location = location,
            .message = concat("target '", user.name, "' includes ", header.name, " of target '",
                              owner.name, "', which it does not link"),
            .notes = {{.location = location, .message = remedy(includer, user, owner)}},
            .touched = {header.path},
            .identity = {.subject = includer.name, .object = header.name}};
  }

 private:
  /// Links are often as conditional as the code that needs them, so code that this build leaves
  /// out proves nothing. The headers of a header-only library are in the build without being read.
  bool isInBuild(const Include& include, const FileOwners& user) const {
    if (include.seenByCompiler()) return true;
    return include.status == EdgeStatus::Inferred && allAre(user.owners, Target::Kind::Interface);
  }

  bool allAre(const std::vector<TargetId>& ids, Target::Kind kind) const {
    return std::ranges::all_of(ids, [&](TargetId id) { return targets_[id].kind == kind; });
  }

  bool mayUseAny(const std::vector<TargetId>& users, const std::vector<TargetId>& used) {
    for (const TargetId user : users) {
      for (const TargetId target : used) {
        if (closure_.mayUse(user, target)) return true;
      }
    }
    return false;
  }

  const Target& preferredOwner(FileId file) const {
    const std::vector<TargetId>& owners = ownership_.of(file).owners;
    const auto library = std::ranges::find_if(
        owners, [&](TargetId id) { return targets_[id].kind != Target::Kind::Executable; });
    return targets_[library != owners.end() ? *library : owners.front()];
  }

  static std::string remedy(const File& includer, const Target& user, const Target& owner) {
    if (owner.kind == Target::Kind::Executable) {
      return concat("'", owner.name, "' cannot be linked; move the header into a library");
    }
    std::string_view scope = "PRIVATE";
    const bool inHeader = !includer.compiled && !isSourcePath(includer.path);
    if (user.kind == Target::Kind::Library && inHeader) scope = "PUBLIC";
    if (user.kind == Target::Kind::Interface) scope = "INTERFACE";
    return concat("if that is intended, add target_link_libraries(", user.name, ' ', scope, ' ',
                  owner.name, ')');
  }

  const Graph& graph_;
  const std::vector<Target>& targets_;
  Ownership ownership_;
  LinkClosure closure_;
};

}  // namespace

std::vector<Finding> findUndeclaredLinks(const CheckContext& context) {
  if (context.targets.all().empty()) return {};
  LinkChecker checker(context);
  std::vector<Finding> findings;
  for (const Include& include : context.graph.includes()) {
    if (checker.isUndeclared(include)) findings.push_back(checker.describe(include));
  }
  return findings;
}

}  // namespace layerlint
