#include "check/includes/standard_headers.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace layerlint {
namespace {

/// Two lists of words.
using WordRow = std::pair<std::string_view, std::string_view>;

constexpr WordRow kStandardIncluders[] = {
    {"iosfwd", "ios istream ostream iostream sstream fstream streambuf"},
    {"ios", "istream ostream iostream sstream fstream"},
    {"ostream", "istream iostream sstream fstream"},
    {"istream streambuf", "iostream sstream fstream"},
    {"cstdint", "cinttypes"},
    {"exception", "stdexcept"},
    {"initializer_list",
     "algorithm array deque forward_list list map queue random set stack string unordered_map "
     "unordered_set utility valarray vector"},
    {"compare",
     "array chrono map memory optional set string string_view tuple utility variant vector"},
};

constexpr WordRow kPosixTypes[] = {
    {"ssize_t off_t pid_t uid_t gid_t useconds_t", "sys/types.h unistd.h"},
    {"mode_t dev_t ino_t nlink_t blksize_t blkcnt_t", "sys/types.h sys/stat.h fcntl.h"},
    {"off64_t id_t key_t caddr_t u_char u_short u_int u_long uint ulong ushort", "sys/types.h"},
    {"clockid_t timer_t", "time.h sys/types.h"},
    {"suseconds_t timeval", "sys/time.h sys/select.h"},
    {"fd_set", "sys/select.h sys/time.h"},
    {"socklen_t sa_family_t", "sys/socket.h netinet/in.h"},
    {"iovec", "sys/uio.h sys/socket.h"},
    {"sigset_t siginfo_t", "signal.h"},
    {"pthread_t pthread_attr_t pthread_mutex_t pthread_cond_t pthread_key_t pthread_once_t "
     "pthread_rwlock_t",
     "pthread.h sys/types.h"},
    {"SEEK_SET SEEK_CUR SEEK_END", "stdio.h unistd.h fcntl.h"},
    {"S_IRUSR S_IWUSR S_IXUSR S_IRWXU S_IRGRP S_IWGRP S_IXGRP S_IRWXG S_IROTH S_IWOTH S_IXOTH "
     "S_IRWXO S_IFMT S_IFDIR S_IFREG S_IFLNK",
     "sys/stat.h fcntl.h"},
    {"F_OK R_OK W_OK X_OK", "unistd.h fcntl.h"},
    {"WEXITSTATUS WIFEXITED WIFSIGNALED WTERMSIG WNOHANG", "sys/wait.h stdlib.h"},
    {"PATH_MAX NAME_MAX PIPE_BUF IOV_MAX SSIZE_MAX HOST_NAME_MAX LOGIN_NAME_MAX NGROUPS_MAX "
     "LINE_MAX "
     "PTHREAD_STACK_MIN",
     "limits.h sys/param.h"},
    {"htonl htons ntohl ntohs", "arpa/inet.h netinet/in.h"},
};

constexpr std::string_view kPosixHeaders =
    "aio.h arpa/inet.h cpio.h dirent.h dlfcn.h endian.h fcntl.h fmtmsg.h fnmatch.h ftw.h glob.h "
    "grp.h "
    "iconv.h langinfo.h libgen.h monetary.h mqueue.h net/if.h netdb.h netinet/in.h netinet/tcp.h "
    "nl_types.h poll.h pthread.h pwd.h regex.h sched.h search.h semaphore.h spawn.h strings.h "
    "sys/ipc.h sys/mman.h sys/msg.h sys/resource.h sys/select.h sys/sem.h sys/shm.h sys/socket.h "
    "sys/stat.h sys/statvfs.h sys/time.h sys/times.h sys/types.h sys/uio.h sys/un.h sys/utsname.h "
    "sys/wait.h syslog.h tar.h termios.h unistd.h utime.h utmpx.h wordexp.h";

bool hasWord(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); at != npos && !word.empty();
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::vector<std::string_view> lookUp(const auto& rows, std::string_view word) {
  const auto row =
      std::ranges::find_if(rows, [&](const WordRow& each) { return hasWord(each.first, word); });
  return row == std::end(rows) ? std::vector<std::string_view>() : split(row->second, ' ');
}

}  // namespace

std::vector<std::string_view> standardIncludersOf(std::string_view header) {
  return lookUp(kStandardIncluders, header);
}

bool isPosixHeader(std::string_view header) {
  return hasWord(kPosixHeaders, header);
}

std::vector<std::string_view> posixHeadersOf(std::string_view type) {
  return lookUp(kPosixTypes, type);
}

}  // namespace layerlint
