#pragma once

// All that differs between the versions of Clang that layerlint builds with.

#include <clang/Basic/Version.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <memory>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#endif

namespace layerlint {

#if CLANG_VERSION_MAJOR >= 22
namespace driver_options = clang::options;
using clang::getDriverOptTable;
#else
namespace driver_options = clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

/// Templates, so that this header needs none of the front end's.
template <typename Instance, typename Invocation>
std::unique_ptr<Instance> makeInstance(std::shared_ptr<Invocation> invocation, auto fileSystem,
                                       auto* diagnostics) {
#if CLANG_VERSION_MAJOR >= 22
  auto instance = std::make_unique<Instance>(std::move(invocation));
  instance->setVirtualFileSystem(std::move(fileSystem));
  instance->createDiagnostics(diagnostics, false);
  instance->createFileManager();
#else
  auto instance = std::make_unique<Instance>();
  instance->setInvocation(std::move(invocation));
  instance->createDiagnostics(diagnostics, false);
  instance->createFileManager(std::move(fileSystem));
#endif
  return instance;
}

template <typename Instance, typename Options>
auto makeDiagnostics([[maybe_unused]] auto& fileSystem, auto* consumer) {
#if CLANG_VERSION_MAJOR >= 22
  static thread_local Options options;
  return Instance::createDiagnostics(fileSystem, options, consumer, false);
#else
  return Instance::createDiagnostics(llvm::makeIntrusiveRefCnt<Options>().get(), consumer, false);
#endif
}

}  // namespace layerlint

// NOLINTBEGIN(bugprone-macro-parentheses): it is a header name.
#if CLANG_VERSION_MAJOR >= 22
#define LAYERLINT_CREATE_INVOCATION_HEADER <clang/Driver/CreateInvocationFromArgs.h>
#else
#define LAYERLINT_CREATE_INVOCATION_HEADER <clang/Frontend/Utils.h>
#endif
// NOLINTEND(bugprone-macro-parentheses)
