#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graph/source_text.h"
#include "scan/fs/disk.h"
#include "scan/preprocessor/include_sets.h"
#include "scan/preprocessor/options.h"

// What an import or a module declaration means, for the Evaluator and for Clang's preprocessor
// alike. A scan does not look for the file that provides a module. It records an edge to the
// missing file `module:NAME`, so that its cached result depends on no other translation unit.

namespace layerlint::scan {

/// Whether `import` and `module` are keywords for a scan of `source`.
bool hasModules(const PreprocessorOptions& options, bool isBorrowed, const SourceText* source);

/// Whether the text, without spaces, is a name such as "net.http", "net:socket" or ":socket".
bool isModuleName(std::string_view text);

/// The record that stands for the module which a line of `importer` names. Null for a partition,
/// if the importer is in no module.
FileRecord* moduleRecord(Disk& disk, std::string_view name, const ModuleUnit& importer);

inline bool isModuleRecord(const FileRecord& file) {
  return file.isMissing && file.path.starts_with(kModulePrefix);
}

/// Records that a translation unit takes line number `line` of `file`, which names a module.
void takeModuleLine(const FileRecord& file, std::uint32_t line, const std::string& name, Disk& disk,
                    Recorder& recorder, TranslationUnit& unit);

}  // namespace layerlint::scan
