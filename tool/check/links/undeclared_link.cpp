#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "check/check_functions.h"
#include "check/file_sets.h"
#include "check/links/missing_links.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/link_closure.h"
#include "targets/ownership.h"
#include "targets/target_set.h"

namespace layerlint {
namespace {

class LinkChecker {
 public:
  explicit LinkChecker(const CheckContext& context)
      : context_(context),
        graph_(context.graph),
        targets_(context.targets.all()),
        ownership_(context.sets.ownership()),
        closure_(context.targets) {}

  std::vector<Finding> run() {
    findIncludedSources();
    std::vector<Finding> findings;
    for (const Include& include : graph_.includes()) {
      const File& includer = graph_.file(include.from);
      if (!includer.isProject() || !graph_.file(include.to).isProject()) continue;
      const Verdict verdict = verdictOn(include);
      if (verdict == Verdict::Unlinked) findings.push_back(describe(include));
      if (verdict == Verdict::Unknown && includer.text && !includer.text->allowComments.empty()) {
        findings.push_back({.location = graph_.locationOf(include), .isUndecided = true});
      }
    }
    if (!unknownLinkers_.empty()) {
      context_.notices.push_back(
          concat("undeclared-link passed over ", counted(unknownLinks_, "include"),
                 ", since only CMake can evaluate a generator expression in the links of ",
                 join({unknownLinkers_.begin(), unknownLinkers_.end()}, ", ")));
    }
    return findings;
  }

 private:
  enum class Verdict : std::uint8_t { Fine, Unlinked, Unknown };

  /// A target that includes a library's source has that library's code without a link.
  void findIncludedSources() {
    for (const Include& include : graph_.includes()) {
      const FileOwners& source = ownership_.of(include.to);
      if (!source.isKnown() || !include.seenByCompiler() || include.isImport() ||
          !isSourcePath(graph_.file(include.to).path)) {
        continue;
      }
      for (const TargetId user : ownership_.of(include.from).owners) {
        addTargets(compiledIn_[user], source.owners);
      }
    }
  }

  Verdict verdictOn(const Include& include) {
    const FileOwners& user = ownership_.of(include.from);
    const FileOwners& header = ownership_.of(include.to);
    if (!user.isKnown() || !header.isKnown()) return Verdict::Unknown;
    if (!isInBuild(include, user)) return Verdict::Fine;
    // Executables cannot link each other, and tests in particular share headers freely.
    if (allAre(user.owners, Target::Kind::Executable) &&
        allAre(header.owners, Target::Kind::Executable)) {
      return Verdict::Fine;
    }
    if (mayUseAny(user.providers, header.providers) ||
        std::ranges::any_of(header.owners, [&](TargetId owner) {
          return mayUseAny(user.providers, closure_.variantsOf(owner));
        })) {
      return Verdict::Fine;
    }
    for (const TargetId target : user.providers) {
      const TargetId linker = closure_.unknownLinkerFor(target);
      if (linker == kNone) continue;
      if (!context_.excluded[include.from]) {
        unknownLinkers_.insert(concat('\'', targets_[linker].name, '\''));
        ++unknownLinks_;
      }
      return Verdict::Unknown;
    }
    return Verdict::Unlinked;
  }

  Finding describe(const Include& include) const {
    const File& includer = graph_.file(include.from);
    const File& header = graph_.file(include.to);
    const Target& user = preferredOwner(include.from);
    const Target& owner = preferredOwner(include.to);
    const Location location = graph_.locationOf(include);
    const bool inHeader = !includer.compiled && !isSourcePath(includer.path);
    const bool isInterface = std::ranges::any_of(includer.modules, &ModuleUnit::isImportable);
    const bool isPublic = user.kind == Target::Kind::Library && (inHeader || isInterface);
    return {.location = location,
            .message = concat("target '", user.name, "' ", include.verb(), ' ', header.name,
                              " of target '", owner.name, "', which it does not link"),
            .notes = {{.location = location, .message = remedy(user, owner, isPublic)}},
            .touched = {header.path},
            .identity = {.subject = includer.name, .object = header.name},
            .link = std::make_shared<const MissingLink>(
                MissingLink{user.name, owner.name, header.name, isPublic})};
  }

  /// Links are often as conditional as the code that needs them, so code that this build leaves
  /// out proves nothing. The headers of a header-only library are in the build without being read.
  bool isInBuild(const Include& include, const FileOwners& user) const {
    if (include.seenByCompiler()) return true;
    return include.status == EdgeStatus::Inferred && allAre(user.owners, Target::Kind::Interface);
  }

  bool allAre(const TargetSet& ids, Target::Kind kind) const {
    return std::ranges::all_of(ids, [&](TargetId id) { return targets_[id].kind == kind; });
  }

  bool mayUseAny(const TargetSet& users, const TargetSet& used) {
    const auto mayUse = [&](TargetId user) {
      return std::ranges::any_of(used, [&](TargetId id) { return closure_.mayUse(user, id); });
    };
    return std::ranges::any_of(users, [&](TargetId user) {
      const auto libraries = compiledIn_.find(user);
      return mayUse(user) ||
             (libraries != compiledIn_.end() && std::ranges::any_of(libraries->second, mayUse));
    });
  }

  const Target& preferredOwner(FileId file) const {
    const TargetSet& owners = ownership_.of(file).owners;
    const auto library = std::ranges::find_if(
        owners, [&](TargetId id) { return targets_[id].kind != Target::Kind::Executable; });
    return targets_[library != owners.end() ? *library : owners.front()];
  }

  static std::string remedy(const Target& user, const Target& owner, bool isPublic) {
    if (owner.kind == Target::Kind::Executable) {
      return concat("'", owner.name, "' cannot be linked; move the header into a library");
    }
    std::string_view scope = isPublic ? "PUBLIC" : "PRIVATE";
    if (user.kind == Target::Kind::Interface) scope = "INTERFACE";
    return concat("if that is intended, add target_link_libraries(", user.name, ' ', scope, ' ',
                  owner.name, ')');
  }

  const CheckContext& context_;
  const Graph& graph_;
  const std::vector<Target>& targets_;
  const Ownership& ownership_;
  LinkClosure closure_;
  std::map<TargetId, TargetSet> compiledIn_;  ///< The targets whose sources each target includes.
  std::set<std::string> unknownLinkers_;
  std::size_t unknownLinks_ = 0;
};

}  // namespace

std::vector<Finding> findUndeclaredLinks(const CheckContext& context) {
  return context.targets.all().empty() ? std::vector<Finding>() : LinkChecker(context).run();
}

}  // namespace layerlint
