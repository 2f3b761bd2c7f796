#include "scan/parse/translation_units.h"

namespace layerlint::scan {

TranslationUnits::TranslationUnits(const Scanned& scanned)
    : plan_(scanned.plan),
      graph_(scanned.graph),
      chooser_(scanned),
      toolchains_(scanned.plan.toolchains) {
  for (std::size_t index = 0; index < scanned.results.commands.size(); ++index) {
    if (scanned.results.commands[index].source != kNone) {
      commands_.push_back(&plan_.build.commands[index]);
    }
  }
}

TranslationUnit TranslationUnits::of(CommandId command) {
  const std::uint32_t flags = commands_[command]->flags;
  return {commands_[command]->source, plan_.build.flagSets[flags], compilerOf(flags)};
}

TranslationUnit TranslationUnits::including(const std::vector<FileId>& files) {
  const FlagChooser::Choice choice = chooser_.choose(files.front());
  TranslationUnit unit = {{}, chooser_.flagsOf(choice), compilerOf(choice.flags)};
  for (const FileId file : files) unit.flags.forcedIncludes.push_back(graph_.file(file).path);
  return unit;
}

Compiler* TranslationUnits::compilerOf(std::uint32_t flags) {
  const std::uint32_t index = plan_.toolchainOfFlags[flags];
  return &compilers_.try_emplace(index, toolchains_[index], names_).first->second;
}

}  // namespace layerlint::scan
