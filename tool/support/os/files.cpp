#include "support/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>

#include "support/error.h"
#include "support/os/cleanup.h"
#include "support/os/descriptors.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  return time.tv_sec * kNanosecondsPerSecond + time.tv_nsec;
}

FileType typeOf(mode_t mode) {
  if (S_ISREG(mode)) return FileType::Regular;
  if (S_ISDIR(mode)) return FileType::Folder;
  return S_ISLNK(mode) ? FileType::Symlink : FileType::Other;
}

/// Returns the reason for a failure, or an empty string.
std::string readInto(int descriptor, std::size_t limit, std::string& contents) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return std::strerror(errno);
  if (S_ISDIR(status.st_mode)) return "it is a folder";
  if (!S_ISREG(status.st_mode)) return "it is not a regular file";
  if (static_cast<std::size_t>(status.st_size) > limit) {
    return concat("it is larger than the limit of ", (limit + kMebibyte - 1) / kMebibyte, " MiB");
  }
  contents.resize(status.st_size);
  std::size_t filled = 0;
  while (filled < contents.size()) {
    const ssize_t count = read(descriptor, contents.data() + filled, contents.size() - filled);
    if (count < 0 && errno != EINTR) return std::strerror(errno);
    if (count == 0) break;
    filled += std::max<ssize_t>(count, 0);
  }
  contents.resize(filled);
  return {};
}

/// Closes the descriptor. Returns an errno value, or 0.
int writeAndClose(int descriptor, std::string_view contents) {
  if (descriptor < 0) return errno;
  const int failure = writeAll(descriptor, contents) ? 0 : errno;
  return close(descriptor) != 0 && failure == 0 ? errno : failure;
}

/// Copies access control lists too. An attribute that this user may not set is dropped.
void copyExtendedAttributes([[maybe_unused]] const std::string& from, [[maybe_unused]] int to) {
#ifdef __linux__
  if (listxattr(from.c_str(), nullptr, 0) <= 0) return;
  std::string names(XATTR_LIST_MAX, '\0');
  names.resize(std::max<ssize_t>(listxattr(from.c_str(), names.data(), names.size()), 0));
  std::string value(XATTR_SIZE_MAX, '\0');
  for (const std::string_view part : split(names, '\0')) {
    const std::string name(part);
    const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), value.size());
    if (size >= 0) fsetxattr(to, name.c_str(), value.data(), size, 0);
  }
#endif
}

/// Returns an errno value, or 0.
int replaceFile(const std::string& target, std::string_view contents, const struct stat* old) {
  static std::atomic<unsigned> serial = 0;
  const std::string temporary = joinPath(
      parentPath(target), concat(".layerlint-", getpid(), '-', fileClockNow(), '-', serial++));
  int descriptor = -1;
  int failure = 0;
  createRemovedOnInterrupt([&] {
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) failure = errno;
    return std::string(temporary);
  });
  if (failure == 0) {
    if (old != nullptr) {
      // Only root may change the owner, so a failure is expected and ignored.
      [[maybe_unused]] const int ignored = fchown(descriptor, old->st_uid, old->st_gid);
      copyExtendedAttributes(target, descriptor);
      fchmod(descriptor, old->st_mode & 07777);
    }
    failure = writeAndClose(descriptor, contents);
  }
  if (failure == 0 && rename(temporary.c_str(), target.c_str()) != 0) failure = errno;
  if (failure != 0) unlink(temporary.c_str());
  keepOnInterrupt(temporary);
  return failure;
}

}  // namespace

std::int64_t fileClockNow() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return nanoseconds(now);
}

FileStamp stampOf(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {typeOf(status.st_mode), static_cast<std::uint64_t>(status.st_size), status.st_ino,
          nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

bool isRegularFile(const std::string& path) {
  return stampOf(path).type == FileType::Regular;
}

bool isFolder(const std::string& path) {
  return stampOf(path).type == FileType::Folder;
}

bool entryExists(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0;
}

std::optional<std::string> tryReadFile(const std::string& path, std::size_t limit,
                                       std::string* reason) {
  std::string contents;
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  const std::string failure =
      descriptor < 0 ? std::strerror(errno) : readInto(descriptor, limit, contents);
  if (descriptor >= 0) close(descriptor);
  if (failure.empty()) return contents;
  if (reason != nullptr) *reason = failure;
  return std::nullopt;
}

std::string readFile(const std::string& path, std::string_view what, std::size_t limit) {
  std::string reason;
  auto contents = tryReadFile(path, limit, &reason);
  if (!contents) {
    throw Error(concat("cannot read ", what, " '", path, "': ", reason,
                       "; check the path and its permissions"));
  }
  return std::move(*contents);
}

RandomAccessFile::RandomAccessFile(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {}

RandomAccessFile::~RandomAccessFile() {
  if (isOpen()) close(descriptor_);
}

std::optional<std::string> RandomAccessFile::read(std::size_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  const ssize_t count = pread(descriptor_, bytes.data(), length, static_cast<off_t>(offset));
  if (count < 0) return std::nullopt;
  bytes.resize(count);
  return bytes;
}

void writeFileAtomically(const std::string& path, std::string_view contents) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A device or a pipe (/dev/stdout) must be written to, not replaced.
  const int failure = exists && !S_ISREG(old.st_mode)
                          ? writeAndClose(open(path.c_str(), O_WRONLY | O_CLOEXEC), contents)
                          : replaceFile(resolvedPath(path), contents, exists ? &old : nullptr);
  if (failure != 0) {
    throw Error(concat("cannot write '", path, "': ", std::strerror(failure),
                       "; name a file in a writable folder that has room"));
  }
}

Replaceability replaceabilityOf(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return Replaceability::Missing;
  // Root may write to anything, but the mode still shows the owner's intent.
  if ((status.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0) {
    return Replaceability::ReadOnly;
  }
  if (status.st_nlink > 1) return Replaceability::HardLinked;
  return access(std::string(parentPath(path)).c_str(), W_OK) != 0 ? Replaceability::FolderReadOnly
                                                                  : Replaceability::Replaceable;
}

bool writeScratchFile(const std::string& path, std::string_view contents) {
  errno = writeAndClose(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), contents);
  return errno == 0;
}

void makeFolders(const std::string& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (failure) {
    throw Error(concat("cannot create the folder '", path, "': ", failure.message(),
                       "; name a place that can be written"));
  }
}

std::optional<std::string> readSymlink(const std::string& path) {
  std::error_code failure;
  std::string target = std::filesystem::read_symlink(path, failure);
  return failure ? std::nullopt : std::optional(std::move(target));
}

std::optional<std::vector<FolderEntry>> listFolder(const std::string& path) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return std::nullopt;
  std::vector<FolderEntry> entries;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    struct stat status{};
    status.st_mode = DTTOIF(entry->d_type);
    if (entry->d_type == DT_UNKNOWN) {
      fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
    }
    entries.push_back({std::string(name), typeOf(status.st_mode)});
  }
  closedir(folder);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

TemporaryFolder::TemporaryFolder(const std::string& parent) {
  const char* configured = std::getenv("TMPDIR");
  const std::string usual = configured != nullptr && *configured != '\0' ? configured : "/tmp";
  const std::string place = resolvedPath(parent.empty() ? usual : parent);
  createRemovedOnInterrupt([&] {
    path_ = joinPath(place, "layerlint-XXXXXX");
    if (mkdtemp(path_.data()) == nullptr) {
      throw Error(concat("cannot create a temporary folder in '", place,
                         "': ", std::strerror(errno), "; set TMPDIR to a writable folder"));
    }
    return path_;
  });
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  keepOnInterrupt(path_);
}

}  // namespace layerlint
