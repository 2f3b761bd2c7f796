#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include <memory>
#include <string>

#include "scan/build/compile_flags.h"
#include "support/files.h"

// For the sources in this folder only: it brings Clang's front end with it.

namespace layerlint::scan {

/// Clang's driver on those of the setting's flags that it accepts. Never null; throws Error.
std::shared_ptr<clang::CompilerInvocation> invocationFor(const CompilerSetting& setting);

/// Makes the invocation search these folders too, before its own.
void addFolders(clang::CompilerInvocation& invocation, const std::vector<IncludeFolder>& folders);

/// A front end that prints nothing, sees the unsaved buffers, and takes a FIFO or a symlink loop
/// for a file that does not exist.
std::unique_ptr<clang::CompilerInstance> instanceFor(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& diagnostics,
    const std::string& workingFolder = {}, const Overlays& overlays = {});

}  // namespace layerlint::scan
