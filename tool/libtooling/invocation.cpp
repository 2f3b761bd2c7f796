#include "libtooling/invocation.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "commands/compilers/compiler_names.h"
#include "libtooling/versions.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

#include LAYERLINT_CREATE_INVOCATION_HEADER

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;

class RegularFileSystem : public llvm::vfs::ProxyFileSystem {
 public:
  explicit RegularFileSystem(FileObserver observer = {})
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem().release()),
        observer_(std::move(observer)) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (observer_) observer_(path.str());
    auto found = ProxyFileSystem::status(path);
    if (!found || found->isOther()) return std::errc::no_such_file_or_directory;
    return found;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    if (const auto found = status(path); !found) return found.getError();
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  FileObserver observer_;
};

/// The disk as a git revision has it. Remapping could not hide a file, or add a folder to search.
class RevisionFileSystem : public llvm::vfs::ProxyFileSystem {
 public:
  RevisionFileSystem(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk, const Overlays& overlays,
                     FileObserver observer)
      : ProxyFileSystem(std::move(disk)), overlays_(overlays), observer_(std::move(observer)) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    const std::optional<std::string> real = resolve(path);
    if (!real) return std::errc::no_such_file_or_directory;
    const auto found = holderOf(*real).status(*real);
    return found ? llvm::vfs::Status::copyWithNewName(*found, path) : found;
  }

  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    const std::optional<std::string> real = resolve(path);
    if (!real) return std::errc::no_such_file_or_directory;
    return llvm::vfs::File::getWithPath(holderOf(*real).openFileForRead(*real), path);
  }

 private:
  std::optional<std::string> resolve(const llvm::Twine& path) {
    if (observer_) observer_(path.str());
    llvm::SmallString<256> absolute(path.str());
    if (makeAbsolute(absolute)) return std::nullopt;
    return overlays_.realPath(std::string(absolute));
  }

  llvm::vfs::FileSystem& holderOf(const std::string& real) {
    if (const auto file = overlays_.find(real); file != overlays_.end()) {
      memory_.addFile(real, 0, llvm::MemoryBuffer::getMemBuffer(file->second, real));
    } else if (overlays_.changes(real) && overlays_.typeOf(real) == FileType::Folder) {
      memory_.addFile(real, 0, llvm::MemoryBuffer::getMemBuffer(""), std::nullopt, std::nullopt,
                      llvm::sys::fs::file_type::directory_file);
    } else {
      return getUnderlyingFS();
    }
    return memory_;
  }

  const Overlays& overlays_;
  FileObserver observer_;
  llvm::vfs::InMemoryFileSystem memory_;
};

std::shared_ptr<clang::CompilerInvocation> tryInvocation(const CompilerSetting& setting,
                                                         const Arguments& flags) {
  // The driver finds the standard library relative to its own path, which need not exist.
  Arguments arguments = {"/usr/bin/clang", setting.isMsvc ? "--driver-mode=cl" : "-w",
                         "--no-default-config", "-fsyntax-only",
                         concat("-resource-dir=", parentPath(clangHeadersFolder()))};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  if (setting.isMsvc) {
    arguments.emplace_back(setting.language == Language::C ? "/TC" : "/TP");
  } else {
    arguments.insert(
        arguments.end(),
        {"-x", nameOf(isOffloading(setting.language) ? Language::Cxx : setting.language)});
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
  // The driver has read CPATH and its like, which each command's flags hold already.
  std::erase_if(invocation->getHeaderSearchOpts().UserEntries, [](const auto& entry) {
    return std::ranges::any_of(kIncludePathVariables, [&](const char* name) {
      const char* value = std::getenv(name);
      return value != nullptr && entry.Group != clang::frontend::System &&
             entry.Group != clang::frontend::ExternCSystem &&
             std::ranges::count(split(value, ':'), entry.Path) != 0;
    });
  });
  const bool hasTarget =
      instanceFor(std::make_shared<clang::CompilerInvocation>(*invocation), counter)
          ->createTarget();
  return hasTarget ? invocation : nullptr;
}

/// GCC drops a folder for quoted includes that is a system folder too. Clang would keep both.
void dropQuotedSystemFolders(std::vector<clang::HeaderSearchOptions::Entry>& entries) {
  const auto isQuoted = [](const auto& entry) { return entry.Group == clang::frontend::Quoted; };
  if (std::ranges::none_of(entries, isQuoted)) return;
  std::set<std::string> system;
  for (const auto& entry : entries) {
    if (!isQuoted(entry) && entry.Group != clang::frontend::Angled) {
      system.insert(resolvedPath(entry.Path));
    }
  }
  std::erase_if(entries, [&](const auto& entry) {
    return isQuoted(entry) && system.contains(resolvedPath(entry.Path));
  });
}

}  // namespace

std::shared_ptr<clang::CompilerInvocation> invocationFor(const CompilerSetting& setting,
                                                         Arguments* rejected) {
  Arguments flags = setting.flags;
  if (const std::string target = parseCompilerName(setting.program).target; !target.empty()) {
    flags.insert(flags.begin(), "--target=" + target);
  }
  if (auto invocation = tryInvocation(setting, flags)) return invocation;
  Arguments accepted;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    Arguments more = accepted;
    if (takesNextFlag(flags[at])) more.push_back(flags[at++]);
    more.push_back(flags[at]);
    if (tryInvocation(setting, more)) {
      accepted = std::move(more);
    } else if (rejected != nullptr) {
      rejected->push_back(flags[at]);
    }
  }
  if (auto invocation = tryInvocation(setting, accepted)) return invocation;
  throw Error(concat("Clang cannot stand in for the compiler '", setting.program,
                     "'; install it, or allow it with --trust-compiler"));
}

void setFolders(clang::CompilerInvocation& invocation, const std::vector<IncludeFolder>& ofFlags,
                const std::vector<IncludeFolder>& builtIn, bool isGcc) {
  static constexpr clang::frontend::IncludeDirGroup kGroups[] = {
      clang::frontend::Quoted, clang::frontend::Angled, clang::frontend::System,
      clang::frontend::After};
  clang::HeaderSearchOptions& search = invocation.getHeaderSearchOpts();
  search.UserEntries.clear();
  search.UseBuiltinIncludes = search.UseStandardSystemIncludes = false;
  search.UseStandardCXXIncludes = false;
  for (const auto* folders : {&ofFlags, &builtIn}) {
    for (const IncludeFolder& folder : *folders) {
      search.AddPath(folder.path, kGroups[static_cast<int>(folder.group)], folder.isFramework,
                     true);
    }
  }
  if (isGcc) dropQuotedSystemFolders(search.UserEntries);
}

std::shared_ptr<clang::CompilerInvocation> commandInvocation(const Toolchain& toolchain,
                                                             const CompileFlags& flags,
                                                             const std::string& source) {
  std::shared_ptr<clang::CompilerInvocation> invocation = invocationFor(toolchain.setting);
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
  input = clang::FrontendInputFile(source, input.getKind());
  setFolders(*invocation, flags.folders, toolchain.folders, toolchain.isGcc());
  invocation->getPreprocessorOpts().EmbedEntries = flags.embedFolders;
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
  for (const std::string& name : forcedIncludesOf(toolchain, flags)) {
    prologue += concat("#include \"", name, "\"\n");
  }
  return prologue;
}

std::unique_ptr<clang::CompilerInstance> instanceFor(
    std::shared_ptr<clang::CompilerInvocation> invocation, clang::DiagnosticConsumer& diagnostics,
    const std::string& workingFolder, const Overlays& overlays, const FileObserver& observer) {
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;  // Else Clang prints an error count.
  invocation->getDiagnosticOpts().IgnoreWarnings = true;
  invocation->getDiagnosticOpts().ErrorLimit = 0;
  invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files =
      llvm::makeIntrusiveRefCnt<RegularFileSystem>(observer);
  if (!workingFolder.empty() && files->setCurrentWorkingDirectory(workingFolder)) {
    // The working folder no longer exists, so no header can be found in it.
    files = llvm::makeIntrusiveRefCnt<RegularFileSystem>(observer);
  }
  if (overlays.isRevision) {
    files = llvm::makeIntrusiveRefCnt<RevisionFileSystem>(files, overlays, observer);
  } else {
    for (const auto& [path, contents] : overlays) {
      invocation->getPreprocessorOpts().addRemappedFile(
          path, llvm::MemoryBuffer::getMemBuffer(contents, path).release());
    }
  }
  return makeInstance<clang::CompilerInstance>(std::move(invocation), files, &diagnostics);
}

}  // namespace layerlint
