#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include <functional>
#include <memory>
#include <string>

#include "commands/compile_flags.h"
#include "commands/compilers/toolchain.h"
#include "support/files.h"

// Only for the sources in this folder, since it includes Clang's front end.

namespace layerlint {

/// Runs Clang's driver on the flags of `setting` that it accepts, and adds the others to `rejected`
/// if that is given. Never returns null; throws Error.
std::shared_ptr<clang::CompilerInvocation> invocationFor(
    const CompilerSetting& setting, std::vector<std::string>* rejected = nullptr);

/// Makes the invocation search these folders and no others, as GCC would if `isGcc`.
void setFolders(clang::CompilerInvocation& invocation, const std::vector<IncludeFolder>& ofFlags,
                const std::vector<IncludeFolder>& builtIn, bool isGcc);

/// An invocation that reads `source`, and searches only the folders of the toolchain and of the
/// flags.
std::shared_ptr<clang::CompilerInvocation> commandInvocation(const Toolchain& toolchain,
                                                             const CompileFlags& flags,
                                                             const std::string& source);

/// An invocation for a real parse of `source`, or of the forced includes alone if that is empty. It
/// has Clang's macros and builtin headers, and the toolchain's other folders.
std::shared_ptr<clang::CompilerInvocation> parsingInvocation(const Toolchain& toolchain,
                                                             const CompileFlags& flags,
                                                             const std::string& source);

/// The directives that take the place of Clang's predefined macros: the toolchain's macros, and
/// then the macros and forced includes of the flags.
std::string prologueOf(const Toolchain& toolchain, const CompileFlags& flags);

/// Called with each path that Clang stats or opens.
using FileObserver = std::function<void(const std::string& path)>;

/// A front end that prints nothing, sees the unsaved buffers, and takes a FIFO or a symlink loop
/// for a file that does not exist.
std::unique_ptr<clang::CompilerInstance> instanceFor(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& diagnostics,
    const std::string& workingFolder = {}, const Overlays& overlays = {},
    const FileObserver& observer = {});

}  // namespace layerlint
