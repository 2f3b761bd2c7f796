#include "scan/preprocessor/module_lines.h"

#include <algorithm>

#include "source/tokens.h"
#include "support/text.h"

namespace layerlint::scan {

bool hasModules(const PreprocessorOptions& options, bool isBorrowed, const SourceText* source) {
  if (options.compiler.hasModules()) return true;
  if (!isBorrowed || !options.compiler.isCxx()) return false;
  // The flags were not meant for this file, and say little unless they ask for a standard.
  const auto namesStandard = [](const std::string& flag) {
    return flag.starts_with("-std=") || flag.starts_with("/std:") || flag.starts_with("-std:");
  };
  return (source != nullptr && !source->module.name.empty()) ||
         std::ranges::none_of(options.flags.compiler.flags, namesStandard);
}

bool isModuleName(std::string_view text) {
  if (std::ranges::count(text, ':') > 1) return false;
  if (text.starts_with(':')) text.remove_prefix(1);
  while (true) {
    const std::size_t length = leadingIdentifier(text).size();
    if (length == 0 || length == text.size()) return length != 0;
    if (text[length] != '.' && text[length] != ':') return false;
    text.remove_prefix(length + 1);
  }
}

FileRecord* moduleRecord(Disk& disk, std::string_view name, const ModuleUnit& importer) {
  const bool isPartition = name.starts_with(':');
  if (isPartition && importer.name.empty()) return nullptr;
  return &disk.missingFile(concat(kModulePrefix, isPartition ? importer.moduleName() : "", name));
}

void takeModuleLine(const FileRecord& file, std::uint32_t line, const std::string& name, Disk& disk,
                    Recorder& recorder, TranslationUnit& unit) {
  if (file.text->includes[line].keyword == IncludeLine::Keyword::Module) {
    // Only a macro can make a partition of such a line. A partition imports nothing by itself.
    unit.module = {name, name.find(':') != npos};
    if (unit.module.isImportable) return;
  }
  if (const FileRecord* module = moduleRecord(disk, name, unit.module)) {
    unit.hasImports = true;
    recorder.take(file.id, {line, module->id});
  }
}

}  // namespace layerlint::scan
