#include "support/cache.h"

#include "support/error.h"
#include "support/executable.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kLargestEntry = 4096 * kMebibyte;
constexpr std::size_t kTrailerSize = 2 * sizeof(std::uint64_t);

/// The same for every copy of one build, so that a cache outlives the installation that wrote it.
std::uint64_t hashOfProgram() {
  const std::string_view id = buildId();
  return id.empty() ? hashOf(toBytes(std::string(version()), stampOf(programPath()))) : hashOf(id);
}

/// Ends every entry: a hash of the program that wrote the entry, and a hash of the entry's bytes.
std::string trailerOf(std::string_view bytes) {
  static const std::uint64_t program = hashOfProgram();
  return toBytes(program, hashOf(bytes));
}

}  // namespace

std::optional<std::string> Cache::loadBytes(std::string_view name) const {
  if (!enabled()) return std::nullopt;
  std::optional<std::string> bytes = tryReadFile(joinPath(folder_, name), kLargestEntry);
  if (!bytes || bytes->size() < kTrailerSize) return std::nullopt;
  const std::size_t size = bytes->size() - kTrailerSize;
  if (!bytes->ends_with(trailerOf(std::string_view(*bytes).substr(0, size)))) return std::nullopt;
  bytes->resize(size);
  return bytes;
}

void Cache::storeBytes(std::string_view name, std::string bytes) const {
  const std::string path = joinPath(folder_, name);
  if (stampOf(path).type == FileType::Other) return;  // Writing to a FIFO would never end.
  bytes += trailerOf(bytes);
  try {
    if (!isFolder(folder_)) {
      makeFolders(folder_);
      // Without a build folder, the cache lies among the project's files.
      writeFileAtomically(joinPath(folder_, ".gitignore"), "*\n");
    }
    writeFileAtomically(path, bytes);
  } catch (const Error&) {
    return;  // A full or read-only disk costs the next run some time, and nothing else.
  }
}

}  // namespace layerlint
