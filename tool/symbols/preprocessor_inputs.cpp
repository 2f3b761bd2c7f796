#include "symbols/preprocessor_inputs.h"

namespace layerlint {

PreprocessorInputs::PreprocessorInputs(const scan::Scanned& scanned)
    : model_(scanned.model),
      graph_(scanned.graph),
      chooser_(scanned),
      toolchains_(scanned.model.toolchains) {}

PreprocessorInput PreprocessorInputs::of(CommandId id) {
  const CompileCommand& command = chooser_.commandOf(id);
  return {command.source, model_.build.flagSets[command.flags], compilerOf(command.flags)};
}

PreprocessorInput PreprocessorInputs::including(const std::vector<FileId>& files) {
  const FlagChooser::Choice choice = chooser_.choose(files.front());
  PreprocessorInput unit = {{}, chooser_.flagsOf(choice), compilerOf(choice.flags)};
  for (const FileId file : files) unit.flags.forcedIncludes.push_back(graph_.file(file).path);
  return unit;
}

scan::PreparedCompiler* PreprocessorInputs::compilerOf(std::uint32_t flags) {
  const std::uint32_t index = model_.toolchainOfFlags[flags];
  return &compilers_.try_emplace(index, toolchains_[index], names_).first->second;
}

}  // namespace layerlint
