#include "commands/build_model.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "support/binary.h"
#include "support/parallel.h"
#include "support/portable_keys.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::uint64_t keyOf(const Toolchain& toolchain) {
  BinaryWriter writer;
  writer(toolchain.setting, toolchain.macros, toolchain.builtinMacros, toolchain.folders,
         toolchain.forcedIncludes);
  // A compiler that was installed again is asked again, but that need not invalidate the scan.
  for (const WatchedFile& file : toolchain.watched) {
    writer(file.path, portableStamp(file.stamp.value()));
  }
  return hashOf(writer.take());
}

/// A scan that is kept does not meet these feature tests again, but still rests on Clang's answers.
void keepUnanswered(Toolchain& probed, const std::vector<Toolchain>& earlier) {
  for (const Toolchain& toolchain : earlier) {
    if (!toolchain.unanswered.empty() && keyOf(toolchain) == keyOf(probed)) {
      probed.unanswered = toolchain.unanswered;
    }
  }
}

/// The default flags use the compiler of the first C++ command, or else of the first C command, or
/// else the system's.
CompileFlags defaultFlags(const std::vector<CompileFlags>& flagSets) {
  for (const Language language : {Language::Cxx, Language::C}) {
    for (const CompileFlags& flags : flagSets) {
      if (flags.compiler.language == language) return {.compiler = flags.compiler};
    }
  }
  return {.compiler = {.program = findOnPath("c++") ? "c++" : ""}};
}

/// "NAME=value" for each macro that is defined in the end.
std::vector<std::string> definedBy(const std::vector<std::string>& macros) {
  std::map<std::string_view, std::string_view> last;
  for (const std::string_view macro : macros)
    last[macro.substr(0, macro.find_first_of("=("))] = macro;
  std::vector<std::string> defined;
  for (const auto& [name, macro] : last) {
    if (macro.find('=') != std::string_view::npos) defined.emplace_back(macro);
  }
  return defined;
}

std::vector<std::string> definedBy(const Toolchain& toolchain) {
  std::vector<std::string> defined;
  for (const std::string_view line : split(toolchain.macros, '\n')) {
    std::string& macro = defined.emplace_back(line.substr(std::string_view("#define ").size()));
    const std::size_t end = macro.find_first_of(" (");
    macro.replace(std::min(macro.find(' ', macro[end] == '(' ? macro.find(')') : 0), macro.size()),
                  1, "=");
  }
  return defined;
}

/// Sorts the macros of several lists into those that all have and those that only some have.
class MacroCounter {
 public:
  void add(std::vector<std::string> macros) {
    ++lists_;
    for (std::string& macro : macros) ++counts_[std::move(macro)];
  }

  std::vector<std::string> macros(bool shared) const {
    std::vector<std::string> chosen;
    for (const auto& [macro, count] : counts_) {
      if ((count >= lists_) == shared) chosen.push_back(macro);
    }
    return chosen;
  }

 private:
  std::map<std::string, std::size_t> counts_;
  std::size_t lists_ = 0;
};

}  // namespace

bool BuildModel::update(const std::vector<std::string>& databases,
                        const std::vector<std::string>& trusted,
                        const std::vector<std::string>& defaultFolders,
                        const std::vector<std::string>& macros, unsigned jobs) {
  bool isChanged = false;
  std::vector<CompilerSetting> settings;
  if (build.flagSets.empty() || build.databases != databases || addedMacros != macros ||
      !std::ranges::equal(build.flagSets.back().folders, defaultFolders, {},
                          &IncludeFolder::path) ||
      !build.isCurrent(isChanged)) {
    build = describeBuild(databases);
    build.flagSets.push_back(defaultFlags(build.flagSets));
    for (const std::string& path : defaultFolders)
      build.flagSets.back().folders.push_back({.path = path});
    addedMacros = macros;
    for (const std::string& macro : macros) {
      const std::string definition = macro.find('=') == npos ? macro + "=1" : macro;
      for (CompileFlags& flags : build.flagSets) flags.macros.push_back(definition);
    }
    buildHash = hashOf(toBytes(build.commands, build.flagSets));
    toolchainOfFlags.clear();
    std::map<std::string, std::uint32_t> indexes;
    for (const CompileFlags& flags : build.flagSets) {
      const auto [known, isNew] = indexes.try_emplace(toBytes(flags.compiler), settings.size());
      if (isNew) settings.push_back(flags.compiler);
      toolchainOfFlags.push_back(known->second);
    }
    isChanged = true;
  } else {
    for (const Toolchain& toolchain : toolchains) settings.push_back(toolchain.setting);
  }

  std::vector<Toolchain> found(settings.size());
  try {
    parallelFor(settings.size(), jobs, [&](std::size_t index, unsigned) {
      found[index] = findToolchain(settings[index], trusted, toolchains);
      keepUnanswered(found[index], toolchains);
    });
  } catch (...) {
    build = {};  // Commands without their toolchains must not be reused.
    throw;
  }
  if (toBytes(found) == toBytes(toolchains)) return isChanged;
  toolchains = std::move(found);
  return true;
}

std::vector<std::uint64_t> BuildModel::flagKeys(std::string_view root) const {
  std::vector<std::uint64_t> toolchainKeys(toolchains.size());
  std::ranges::transform(toolchains, toolchainKeys.begin(), keyOf);
  std::vector<std::uint64_t> keys;
  keys.reserve(build.flagSets.size());
  for (std::size_t index = 0; index < build.flagSets.size(); ++index) {
    CompileFlags flags = build.flagSets[index];
    for (IncludeFolder& folder : flags.folders) {
      folder.path = std::string(portablePath(root, folder.path));
    }
    for (std::string& macro : flags.macros) macro = portableMacro(root, std::move(macro));
    keys.push_back(hashOf(toBytes(flags, toolchainKeys[toolchainOfFlags[index]])));
  }
  return keys;
}

std::uint64_t BuildModel::key() const {
  std::uint64_t hash = buildHash;
  for (const Toolchain& toolchain : toolchains) hash = hashOf(toBytes(hash, keyOf(toolchain)));
  return hash;
}

std::vector<std::string> BuildModel::includeFolders() const {
  std::vector<std::string> folders;
  std::unordered_set<std::string_view> seen;
  for (const CompileFlags& flags : build.flagSets) {
    for (const IncludeFolder& folder : flags.folders) {
      if (seen.insert(folder.path).second) folders.push_back(folder.path);
    }
  }
  return folders;
}

void BuildModel::describeMacros(ProjectSnapshot& snapshot) const {
  MacroCounter given;
  // The default flags count only if there are no others.
  for (std::size_t index = 0; index < build.flagSets.size(); ++index) {
    if (index != 0 && index + 1 == build.flagSets.size()) break;
    given.add(definedBy(build.flagSets[index].macros));
  }
  snapshot.sharedMacros = given.macros(true);
  snapshot.otherMacros = given.macros(false);
  MacroCounter predefined;
  for (const Toolchain& toolchain : toolchains) {
    if (toolchain.setting.language != Language::Assembler) predefined.add(definedBy(toolchain));
  }
  snapshot.predefinedMacros = predefined.macros(true);
}

}  // namespace layerlint
