#include "scan/preprocessor/options.h"

#include <algorithm>
#include <unordered_set>

#include "commands/compilers/compiler_probe.h"
#include "support/binary.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

bool enablesModules(const Toolchain& toolchain) {
  // cl keeps __cplusplus at 199711L. Drafts of C++20 have values below 202002L.
  const auto isAfterCxx17 = [&](std::string_view macro) {
    const std::string start = concat("#define ", macro, ' ');
    const std::size_t at = toolchain.macros.find(start);
    constexpr std::string_view kCxx17 = "201703";
    return at != npos && toolchain.macros.compare(at + start.size(), kCxx17.size(), kCxx17) > 0;
  };
  const auto hasFlag = [&](std::string_view flag) {
    return std::ranges::count(toolchain.setting.flags, flag) != 0;
  };
  // A GCC that could not be asked has Clang's macros, which do not show its flags for modules.
  return toolchain.defines("__cpp_modules") || hasFlag("-fmodules-ts") || hasFlag("-fmodules") ||
         ((isAfterCxx17("__cplusplus") || isAfterCxx17("_MSVC_LANG")) &&
          !hasFlag("-fno-cxx-modules"));
}

}  // namespace

PreparedCompiler::PreparedCompiler(Toolchain& toolchain, NameTable& names)
    : toolchain_(toolchain),
      predefinedMacros_(compileProgram(toolchain.macros, names)),
      isGcc_(toolchain.isGcc()),
      isCxx_(toolchain.defines("__cplusplus")),
      hasModules_(isCxx_ && enablesModules(toolchain)),
      answers_(toolchain.answers.begin(), toolchain.answers.end()) {
  for (const std::string& name : toolchain.builtinMacros) {
    builtinMacros_.push_back({.kind = Step::Kind::Builtin, .symbol = names.symbol(name)});
  }
  dialect_.hasBooleans = toolchain.hasBooleans;
  dialect_.hasOperatorNames =
      isCxx_ && std::ranges::count(toolchain.setting.flags, "-fno-operator-names") == 0;
  dialect_.hasUnsignedChar = toolchain.defines("__CHAR_UNSIGNED__");
  dialect_.hasUnsignedWideChar =
      toolchain.defines("__WCHAR_UNSIGNED__") ||
      toolchain.macros.find("#define __WCHAR_MIN__ 0") != std::string::npos;
}

std::string_view PreparedCompiler::answer(const std::string& question) {
  const std::lock_guard lock(mutex_);
  if (const auto real = answers_.find(question); real != answers_.end()) return real->second;
  auto known = clangsAnswers_.find(question);
  if (known == clangsAnswers_.end()) {
    if (!clang_) clang_ = std::make_unique<ClangFeatures>(toolchain_.setting);
    std::optional<std::string> value = clang_->answer(question);
    if (!value) throw NeedsClang(question);
    if (value->ends_with('L')) value->pop_back();
    known = clangsAnswers_.emplace(question, std::move(*value)).first;
    if (!toolchain_.path.empty()) unconfirmed_.insert(question);
  }
  return known->second;
}

bool PreparedCompiler::confirm(std::uint32_t generation) {
  const std::lock_guard lock(mutex_);
  if (unconfirmed_.empty()) return generation == generation_;
  const std::vector<std::string> questions(unconfirmed_.begin(), unconfirmed_.end());
  unconfirmed_.clear();
  for (const auto& [question, value] : askCompiler(toolchain_, questions)) {
    if (value != clangsAnswers_[question]) ++generation_;
    answers_.emplace(question, value);
    toolchain_.answers.emplace_back(question, value);
  }
  for (const std::string& question : questions) {
    if (!answers_.contains(question) && std::ranges::count(toolchain_.unanswered, question) == 0) {
      toolchain_.unanswered.push_back(question);
    }
  }
  return generation == generation_;
}

OptionsCache::OptionsCache(const std::vector<CompileFlags>& flagSets,
                           const std::vector<std::uint32_t>& toolchainOf,
                           std::vector<Toolchain>& toolchains, Disk& disk)
    : flagSets_(flagSets),
      toolchainOf_(toolchainOf),
      toolchains_(toolchains),
      disk_(disk),
      optionsCache_(flagSets.size()),
      compilers_(toolchains.size()) {}

const PreprocessorOptions& OptionsCache::of(std::uint32_t flags) {
  const std::lock_guard lock(mutex_);
  if (optionsCache_[flags]) return *optionsCache_[flags];
  const CompileFlags& flagSet = flagSets_[flags];
  Toolchain& toolchain = toolchains_[toolchainOf_[flags]];
  std::unique_ptr<PreparedCompiler>& compiler = compilers_[toolchainOf_[flags]];
  if (!compiler) compiler = std::make_unique<PreparedCompiler>(toolchain, disk_.names());

  std::vector<IncludeFolder> folders = flagSet.folders;
  if (compiler->isGcc() && !toolchain.defines("__APPLE__")) {
    std::erase_if(folders, [](const IncludeFolder& folder) { return folder.isFramework; });
  }
  folders.insert(std::ranges::find(folders, IncludeFolder::Group::After, &IncludeFolder::group),
                 toolchain.folders.begin(), toolchain.folders.end());
  const auto [macros, isNew] = macros_.try_emplace(macroDirectives(flagSet));
  if (isNew) macros->second = compileProgram(macros->first, disk_.names());
  optionsCache_[flags] = std::make_unique<PreprocessorOptions>(
      PreprocessorOptions{flagSet, *compiler, searchThrough(folders, compiler->isGcc()),
                          *macros->second, forcedIncludesOf(toolchain, flagSet)});
  return *optionsCache_[flags];
}

const HeaderSearch& OptionsCache::searchThrough(const std::vector<IncludeFolder>& folders,
                                                bool isGcc) {
  using Group = IncludeFolder::Group;
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = searches_.try_emplace(hashOf(toBytes(folders, isGcc)));
  HeaderSearch& search = known->second;
  if (!isNew) return search;

  struct Entry {
    Group group;
    FolderRecord* record;
    bool isFramework = false;
  };
  std::vector<Entry> found;
  std::unordered_set<const FolderRecord*> frameworks;
  std::unordered_set<const FolderRecord*> system;
  for (const IncludeFolder& folder : folders) {
    FolderRecord* record = disk_.folderAt(folder.path);
    if (record == nullptr && !isGcc && folder.path.ends_with(".hmap") &&
        disk_.fileAt(folder.path).file != nullptr) {
      search.headerMap = folder.path;
    }
    if (record != nullptr && folder.isFramework) {
      if (frameworks.insert(record).second) found.push_back({folder.group, record, true});
      continue;
    }
    if (record != nullptr) found.push_back({folder.group, record});
    if (folder.group >= Group::System) system.insert(record);
  }
  // A folder that is named twice keeps its first place, or its place among the system folders. The
  // folders for quoted includes are a list of their own, which only GCC compares with the others.
  std::unordered_set<const FolderRecord*> quoted;
  std::unordered_set<const FolderRecord*> angled;
  const FolderRecord* lastQuoted = nullptr;
  for (const auto& [group, record, isFramework] : found) {
    if (isFramework) {
      search.frameworks.push_back(static_cast<std::uint32_t>(search.folders.size()));
      search.folders.push_back(record);
      continue;
    }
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
