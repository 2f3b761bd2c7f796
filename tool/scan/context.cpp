#include "scan/context.h"

#include <algorithm>
#include <unordered_set>

#include "support/binary.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {

Compiler::Compiler(Toolchain& toolchain, Names& names)
    : toolchain_(toolchain),
      predefinedMacros_(compileProgram(toolchain.macros, names)),
      isGcc_(toolchain.isGcc()),
      answers_(toolchain.answers.begin(), toolchain.answers.end()) {
  for (const std::string& name : toolchain.builtinMacros) {
    builtinMacros_.push_back({.kind = Step::Kind::Builtin, .symbol = names.symbol(name)});
  }
  for (const IncludeFolder& folder : toolchain.folders)
    ownFolders_.push_back(resolvedPath(folder.path));
  const bool isCxx = toolchain.defines("__cplusplus");
  dialect_.hasBooleans =
      isCxx || toolchain.macros.find("__STDC_VERSION__ 2023") != std::string::npos;
  dialect_.hasOperatorNames =
      isCxx && std::ranges::count(toolchain.setting.flags, "-fno-operator-names") == 0;
}

std::string_view Compiler::answer(const std::string& question, std::string_view path) {
  // Asking about its own headers would cost every project a second run of the compiler, and they
  // use such tests to choose attributes, not includes.
  const bool isForClang =
      toolchain_.path.empty() ||
      std::ranges::any_of(ownFolders_, [&](const auto& folder) { return isWithin(path, folder); });
  const std::lock_guard lock(mutex_);
  if (const auto real = answers_.find(question); !isForClang && real != answers_.end()) {
    return real->second;
  }
  auto known = clangsAnswers_.find(question);
  if (known == clangsAnswers_.end()) {
    if (!clang_) clang_ = std::make_unique<ClangFeatures>(toolchain_.setting);
    std::optional<std::string> value = clang_->answer(question);
    if (!value) throw NeedsClang(question);
    known = clangsAnswers_.emplace(question, std::move(*value)).first;
  }
  if (!isForClang) unconfirmed_.insert(question);
  return known->second;
}

bool Compiler::confirm(std::uint32_t edition) {
  const std::lock_guard lock(mutex_);
  if (unconfirmed_.empty()) return edition == edition_;
  const std::vector<std::string> questions(unconfirmed_.begin(), unconfirmed_.end());
  unconfirmed_.clear();
  const std::optional<std::vector<std::string>> values = askCompiler(toolchain_, questions);
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const std::string& given = clangsAnswers_[questions[index]];
    const std::string& value = values ? (*values)[index] : given;
    if (given != value && given != value + 'L') ++edition_;  // Clang adds an L to some numbers.
    answers_.emplace(questions[index], value);
    toolchain_.answers.emplace_back(questions[index], value);
  }
  return edition == edition_;
}

Contexts::Contexts(const std::vector<CompileFlags>& flagSets,
                   const std::vector<std::uint32_t>& toolchainOf,
                   std::vector<Toolchain>& toolchains, Disk& disk)
    : flagSets_(flagSets),
      toolchainOf_(toolchainOf),
      toolchains_(toolchains),
      disk_(disk),
      contexts_(flagSets.size()),
      compilers_(toolchains.size()) {}

const Context& Contexts::of(std::uint32_t flags) {
  const std::lock_guard lock(mutex_);
  if (contexts_[flags]) return *contexts_[flags];
  const CompileFlags& flagSet = flagSets_[flags];
  Toolchain& toolchain = toolchains_[toolchainOf_[flags]];
  std::unique_ptr<Compiler>& compiler = compilers_[toolchainOf_[flags]];
  if (!compiler) compiler = std::make_unique<Compiler>(toolchain, disk_.names());

  std::vector<IncludeFolder> folders = flagSet.folders;
  folders.insert(std::ranges::find(folders, IncludeFolder::Group::After, &IncludeFolder::group),
                 toolchain.folders.begin(), toolchain.folders.end());
  const auto [macros, isNew] = macros_.try_emplace(macroDirectives(flagSet));
  if (isNew) macros->second = compileProgram(macros->first, disk_.names());
  contexts_[flags] = std::make_unique<Context>(
      Context{flagSet, *compiler, searchThrough(folders, compiler->isGcc()), *macros->second});
  return *contexts_[flags];
}

const HeaderSearch& Contexts::searchThrough(const std::vector<IncludeFolder>& folders, bool isGcc) {
  using Group = IncludeFolder::Group;
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = searches_.try_emplace(hashOf(toBytes(folders, isGcc)));
  HeaderSearch& search = known->second;
  if (!isNew) return search;

  std::vector<std::pair<Group, FolderRecord*>> found;
  std::unordered_set<const FolderRecord*> system;
  for (const IncludeFolder& folder : folders) {
    search.needsClang |= folder.isFramework || folder.path.ends_with(".hmap");
    FolderRecord* record = disk_.folderAt(folder.path);
    if (record != nullptr) found.emplace_back(folder.group, record);
    if (folder.group >= Group::System) system.insert(record);
  }
  // A folder that is named twice keeps its first place, or its place among the system folders. The
  // folders for quoted includes are a list of their own, which only GCC compares with the others.
  std::unordered_set<const FolderRecord*> quoted;
  std::unordered_set<const FolderRecord*> angled;
  const FolderRecord* lastQuoted = nullptr;
  for (const auto& [group, record] : found) {
    const bool isQuoted = group == Group::Quoted;
    if (isQuoted) lastQuoted = quoted.contains(record) ? nullptr : record;
    if ((isQuoted ? isGcc : group == Group::Angled) && system.contains(record)) continue;
    if (!(isQuoted ? quoted : angled).insert(record).second) continue;
    if (isGcc && !isQuoted && angled.size() == 1 && record == lastQuoted &&
        quoted.erase(record) != 0) {
      continue;  // Its one entry now starts the angled list.
    }
    search.folders.push_back(record);
  }
  search.firstAngled = static_cast<std::uint32_t>(quoted.size());
  search.firstKey = nextKey_;
  nextKey_ += static_cast<std::uint32_t>(search.folders.size() + 1);
  return search;
}

}  // namespace layerlint::scan
