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
  const bool isCxx = toolchain.defines("__cplusplus");
  dialect_.hasBooleans =
      isCxx || toolchain.macros.find("__STDC_VERSION__ 2023") != std::string::npos;
  dialect_.hasOperatorNames =
      isCxx && std::ranges::count(toolchain.setting.flags, "-fno-operator-names") == 0;
}

std::string_view Compiler::answer(const std::string& question, std::string_view path) {
  const std::lock_guard lock(mutex_);
  auto known = answers_.find(question);
  if (known == answers_.end()) {
    if (!clang_) clang_ = std::make_unique<ClangFeatures>(toolchain_.setting);
    std::optional<std::string> value = clang_->answer(question);
    if (!value) throw NeedsClang(question);
    known = answers_.emplace(question, std::move(*value)).first;
  }
  // Asking about its own headers would cost every project a second run of the compiler, and they
  // use such tests to choose attributes, not includes.
  const bool isCompilersOwn = std::ranges::any_of(toolchain_.folders, [&](const auto& folder) {
    return isWithin(path, normalPath(folder.path));
  });
  if (!isCompilersOwn && std::ranges::count(toolchain_.answers, question, &Answer::first) == 0) {
    unconfirmed_.insert(question);
  }
  return known->second;
}

bool Compiler::correctAnswers() {
  if (unconfirmed_.empty()) return false;
  const auto answers = askCompiler(toolchain_, {unconfirmed_.begin(), unconfirmed_.end()});
  unconfirmed_.clear();
  bool isContradicted = false;
  for (const Answer& answer : answers.value_or(std::vector<Answer>())) {
    std::string& value = answers_[answer.first];
    // Clang adds an L to some numbers.
    isContradicted |= value != answer.second && value != answer.second + 'L';
    value = answer.second;
    toolchain_.answers.push_back(answer);
  }
  return isContradicted;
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
      Context{flagSet, *compiler, searchThrough(folders), *macros->second});
  return *contexts_[flags];
}

const HeaderSearch& Contexts::searchThrough(const std::vector<IncludeFolder>& folders) {
  using Group = IncludeFolder::Group;
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = searches_.try_emplace(hashOf(toBytes(folders)));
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
  // As in GCC: a folder that is named twice keeps its first place, or its place among the system
  // folders. The folders for quoted includes are a list of their own.
  std::unordered_set<const FolderRecord*> quoted;
  std::unordered_set<const FolderRecord*> angled;
  for (const auto& [group, record] : found) {
    if (group == Group::Angled && system.contains(record)) continue;
    if (!(group == Group::Quoted ? quoted : angled).insert(record).second) continue;
    search.folders.push_back(record);
  }
  search.firstAngled = static_cast<std::uint32_t>(quoted.size());
  search.firstKey = nextKey_;
  nextKey_ += static_cast<std::uint32_t>(search.folders.size() + 1);
  return search;
}

bool Contexts::correctAnswers() {
  bool isContradicted = false;
  for (const auto& compiler : compilers_) isContradicted |= compiler && compiler->correctAnswers();
  return isContradicted;
}

}  // namespace layerlint::scan
