#include "scan/parse/translation_units.h"

namespace layerlint::scan {

TranslationUnits::TranslationUnits(const Scanned& scanned)
    : plan_(scanned.plan), graph_(scanned.graph), chooser_(scanned) {
  for (std::size_t index = 0; index < scanned.results.commands.size(); ++index) {
    if (scanned.results.commands[index].source != kNone) {
      commands_.push_back(&plan_.build.commands[index]);
    }
  }
}

TranslationUnit TranslationUnits::of(CommandId command) const {
  const std::uint32_t flags = commands_[command]->flags;
  return {commands_[command]->source, plan_.build.flagSets[flags], toolchainOf(flags)};
}

TranslationUnit TranslationUnits::including(const std::vector<FileId>& files) {
  const FlagChooser::Choice choice = chooser_.choose(files.front());
  TranslationUnit unit = {{}, chooser_.flagsOf(choice), toolchainOf(choice.flags)};
  for (const FileId file : files) unit.flags.forcedIncludes.push_back(graph_.file(file).path);
  return unit;
}

const Toolchain* TranslationUnits::toolchainOf(std::uint32_t flags) const {
  return &plan_.toolchains[plan_.toolchainOfFlags[flags]];
}

}  // namespace layerlint::scan
