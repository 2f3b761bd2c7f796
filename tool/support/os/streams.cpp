#include "support/streams.h"

#include <fcntl.h>
#include <llvm/ADT/StringRef.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>

#include "support/error.h"
#include "support/files.h"
#include "support/os/descriptors.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The entry of a process's folder of descriptors that a path leads to: /proc/12/fd/1 for
/// /dev/stdout. Resolving that link too would give the file behind the stream.
std::optional<std::string> descriptorLinkOf(const std::string& given) {
  constexpr int kMostLinks = 40;
  std::string path = joinPath(resolvedPath("."), given);
  for (int links = 0; links < kMostLinks; ++links) {
    const std::string folder = realPath(std::string(parentPath(path))).value_or("");
    if (folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"))) {
      return joinPath(folder, fileName(path));
    }
    std::error_code isNoLink;
    const std::string target = std::filesystem::read_symlink(path, isNoLink);
    if (isNoLink) break;
    path = joinPath(folder, target);
  }
  return std::nullopt;
}

/// The descriptor of this process that a path means.
std::optional<int> descriptorOf(const std::string& path) {
  if (const auto link = descriptorLinkOf(path)) {
    int descriptor = 0;
    const bool isOwn = link->starts_with("/dev/") || isWithin(*link, resolvedPath("/proc/self"));
    if (isOwn && !llvm::StringRef(fileName(*link)).getAsInteger(10, descriptor)) return descriptor;
  }
  struct stat named{};
  if (stat(path.c_str(), &named) != 0 || !S_ISREG(named.st_mode)) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open{};
    if (fstat(descriptor, &open) == 0 && open.st_dev == named.st_dev &&
        open.st_ino == named.st_ino) {
      return descriptor;
    }
  }
  return std::nullopt;
}

/// Returns an errno value, or 0.
int appendToStream(const std::string& path, std::string_view contents) {
  // Reopening the descriptor's file would give it a separate offset, and the shell's next write
  // would overwrite ours.
  if (const std::optional<int> descriptor = descriptorOf(path)) {
    // A close-on-exec descriptor was opened by layerlint, not inherited from the caller.
    if ((fcntl(*descriptor, F_GETFD) & FD_CLOEXEC) != 0) return EBADF;
    return writeAll(*descriptor, contents) ? 0 : errno;
  }
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  if (descriptor < 0) return errno;
  const int failure = writeAll(descriptor, contents) ? 0 : errno;
  close(descriptor);
  return failure;
}

int descriptorOf(StandardStream stream) {
  return stream == StandardStream::Output ? STDOUT_FILENO : STDERR_FILENO;
}

}  // namespace

bool writeTo(StandardStream stream, std::string_view text) {
  return writeAll(descriptorOf(stream), text);
}

bool isTerminal(StandardStream stream) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptorOf(stream)) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::optional<std::string> readStandardInput(std::chrono::milliseconds timeout) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, static_cast<int>(timeout.count())) <= 0) return "";
  std::array<char, 65536> buffer;
  const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return "";
  if (count <= 0) return std::nullopt;
  return std::string(buffer.data(), count);
}

bool isStream(const std::string& path) {
  return stampOf(path).type == FileType::Other || descriptorLinkOf(path) || descriptorOf(path);
}

void writeOutput(const std::string& path, std::string_view contents) {
  if (!isStream(path)) return writeFileAtomically(path, contents);
  if (const int failure = appendToStream(path, contents); failure != 0) {
    throw Error(concat("cannot write '", path, "': ", std::strerror(failure),
                       "; name a file, or a stream that is open for writing and has room"));
  }
}

}  // namespace layerlint
