#include "scan/clang/invocation.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>

#include "scan/build/compiler_names.h"
#include "scan/clang/versions.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

#include LAYERLINT_CREATE_INVOCATION_HEADER

namespace layerlint::scan {
namespace {

using Arguments = std::vector<std::string>;

class RegularFileSystem : public llvm::vfs::ProxyFileSystem {
 public:
  RegularFileSystem() : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem().release()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    auto found = ProxyFileSystem::status(path);
    if (!found || found->isOther()) return std::errc::no_such_file_or_directory;
    return found;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    if (const auto found = status(path); !found) return found.getError();
    return ProxyFileSystem::openFileForRead(path);
  }
};

std::shared_ptr<clang::CompilerInvocation> tryInvocation(const CompilerSetting& setting,
                                                         const Arguments& flags) {
  // The driver looks for the standard library from its own place, whether or not it is there.
  Arguments arguments = {"/usr/bin/clang", setting.isMsvc ? "--driver-mode=cl" : "-w",
                         "--no-default-config", "-fsyntax-only",
                         concat("-resource-dir=", parentPath(clangHeadersFolder()))};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  if (setting.isMsvc) {
    arguments.emplace_back(setting.language == Language::C ? "/TC" : "/TP");
  } else {
    const bool isCuda = setting.language == Language::Cuda;
    arguments.insert(arguments.end(), {"-x", nameOf(isCuda ? Language::Cxx : setting.language)});
  }
  arguments.emplace_back("source");
  std::vector<const char*> pointers;
  pointers.reserve(arguments.size());
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());

  clang::DiagnosticConsumer counter;
  clang::CreateInvocationOptions options;
  options.VFS = llvm::makeIntrusiveRefCnt<RegularFileSystem>();
  options.Diags =
      makeDiagnostics<clang::CompilerInstance, clang::DiagnosticOptions>(*options.VFS, &counter);
  std::shared_ptr invocation = clang::createInvocation(pointers, options);
  if (!invocation || counter.getNumErrors() != 0) return nullptr;
  const bool hasTarget =
      instanceFor(std::make_shared<clang::CompilerInvocation>(*invocation), counter)
          ->createTarget();
  return hasTarget ? invocation : nullptr;
}

}  // namespace

std::shared_ptr<clang::CompilerInvocation> invocationFor(const CompilerSetting& setting) {
  Arguments flags = setting.flags;
  if (const std::string target = parseCompilerName(setting.program).target; !target.empty()) {
    flags.insert(flags.begin(), "--target=" + target);
  }
  if (auto invocation = tryInvocation(setting, flags)) return invocation;
  Arguments accepted;
  for (const std::string& flag : flags) {
    accepted.push_back(flag);
    if (!tryInvocation(setting, accepted)) accepted.pop_back();
  }
  if (auto invocation = tryInvocation(setting, accepted)) return invocation;
  throw Error(concat("Clang cannot stand in for the compiler '", setting.program,
                     "'; install it, or allow it with --trust-compiler"));
}

void addFolders(clang::CompilerInvocation& invocation, const std::vector<IncludeFolder>& folders) {
  static constexpr clang::frontend::IncludeDirGroup kGroups[] = {
      clang::frontend::Quoted, clang::frontend::Angled, clang::frontend::System,
      clang::frontend::After};
  auto& entries = invocation.getHeaderSearchOpts().UserEntries;
  for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
    entries.emplace(entries.begin(), folder->path, kGroups[static_cast<int>(folder->group)],
                    folder->isFramework, true);
  }
}

std::shared_ptr<clang::CompilerInvocation> commandInvocation(const Toolchain& toolchain,
                                                             const CompileFlags& flags,
                                                             const std::string& source) {
  std::shared_ptr<clang::CompilerInvocation> invocation = invocationFor(toolchain.setting);
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
  input = clang::FrontendInputFile(source, input.getKind());
  clang::HeaderSearchOptions& search = invocation->getHeaderSearchOpts();
  search.UserEntries.clear();
  search.UseBuiltinIncludes = search.UseStandardSystemIncludes = false;
  search.UseStandardCXXIncludes = false;
  addFolders(*invocation, toolchain.folders);
  addFolders(*invocation, flags.folders);
  return invocation;
}

std::string prologueOf(const Toolchain& toolchain, const CompileFlags& flags) {
  std::string prologue;
  for (const char* name : kBuiltinMacros) {
    if (std::ranges::count(toolchain.builtinMacros, name) == 0) {
      prologue += concat("#undef ", name, '\n');
    }
  }
  prologue += toolchain.macros + macroDirectives(flags);
  for (const std::string& name : flags.forcedIncludes) {
    prologue += concat("#include \"", name, "\"\n");
  }
  return prologue;
}

std::unique_ptr<clang::CompilerInstance> instanceFor(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& diagnostics,
    const std::string& workingFolder, const Overlays& overlays) {
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;  // Or it prints how many errors there were.
  invocation->getDiagnosticOpts().IgnoreWarnings = true;
  invocation->getDiagnosticOpts().ErrorLimit = 0;
  invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  for (const auto& [path, contents] : overlays) {
    invocation->getPreprocessorOpts().addRemappedFile(
        path, llvm::MemoryBuffer::getMemBuffer(contents, path).release());
  }
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files =
      llvm::makeIntrusiveRefCnt<RegularFileSystem>();
  if (!workingFolder.empty() && files->setCurrentWorkingDirectory(workingFolder)) {
    files = llvm::makeIntrusiveRefCnt<RegularFileSystem>();  // It is gone, so it holds no header.
  }
  return makeInstance<clang::CompilerInstance>(std::move(invocation), files, &diagnostics);
}

}  // namespace layerlint::scan
