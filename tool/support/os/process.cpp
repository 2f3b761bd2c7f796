#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "support/files.h"
#include "support/os/cleanup.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// One of the child's standard streams: our end, and the child's.
struct Channel {
  std::array<int, 2> ends{-1, -1};

  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() {
    closeEnd(0);
    closeEnd(1);
  }

  void closeEnd(std::size_t end) {
    if (ends[end] >= 0) close(ends[end]);
    ends[end] = -1;
  }
};
using Channels = std::array<Channel, 3>;

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  const auto nameOf = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<std::string> entries = environmentVariables();
  for (const std::string& change : changes) {
    std::erase_if(entries, [&](const std::string& old) { return nameOf(old) == nameOf(change); });
    if (change.find('=') != std::string::npos) entries.push_back(change);
  }
  return entries;
}

/// Returns an errno value, or 0.
int start(const ProcessRequest& request, Channels& channels, pid_t& child) {
  // Input goes through a socket, which can be written without the risk of SIGPIPE.
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels[0].ends.data()) != 0 ||
      pipe2(channels[1].ends.data(), O_CLOEXEC) != 0 ||
      pipe2(channels[2].ends.data(), O_CLOEXEC) != 0) {
    return errno;
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, channels[stream].ends[1], stream);
  }
  if (!request.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, request.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const std::vector<std::string> environment = environmentWith(request.environment);
  int failure = 0;
  startKilledOnInterrupt([&] {
    failure = posix_spawnp(&child, request.arguments.at(0).c_str(), &actions, &attributes,
                           pointersTo(request.arguments).data(), pointersTo(environment).data());
    return failure == 0 ? child : -1;
  });
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (Channel& channel : channels) channel.closeEnd(1);
  return failure;
}

/// A shell in the child's process group that kills the group once a pipe from this program is
/// closed. Unlike a parent-death signal, that also ends what a wrapper script has started.
class Watchdog {
 public:
  explicit Watchdog(pid_t group) {
    if (pipe2(pipe_.ends.data(), O_CLOEXEC) != 0) return;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_.ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const std::vector<std::string> arguments = {"/bin/sh", "-c", "read line; kill -s KILL 0"};
    if (posix_spawn(&shell_, arguments[0].c_str(), &actions, &attributes,
                    pointersTo(arguments).data(), pointersTo({}).data()) != 0) {
      shell_ = -1;
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
  }

  ~Watchdog() {
    pipe_.closeEnd(1);
    while (shell_ > 0 && waitpid(shell_, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

 private:
  Channel pipe_;
  pid_t shell_ = -1;
};

class Timer {
 public:
  explicit Timer(const ProcessRequest& request) : request_(request) {}

  /// Reports each second that has passed, and returns whether the limit has.
  bool hasExpired() {
    const auto passed = std::chrono::steady_clock::now() - start_;
    const unsigned limit = request_.timeoutSeconds;
    if (limit != 0 && passed >= std::chrono::seconds(limit)) return true;
    while (request_.onEachSecond && passed >= std::chrono::seconds(reported_ + 1)) {
      request_.onEachSecond(++reported_);
    }
    return false;
  }

 private:
  const ProcessRequest& request_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  unsigned reported_ = 0;
};

/// For a child that has closed its output, as most do by exiting. Returns false on a timeout.
bool awaitEnd(pid_t child, Timer& timer) {
  constexpr std::chrono::microseconds kLongestPause(50'000);
  for (std::chrono::microseconds pause(20);; pause = std::min(pause + pause / 4, kLongestPause)) {
    siginfo_t info{};
    if (waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0)
      return true;
    if (timer.hasExpired()) return false;
    std::this_thread::sleep_for(pause);
  }
}

/// Feeds the child and gathers what it prints. Returns false on a timeout.
bool exchange(const ProcessRequest& request, Channels& channels, Timer& timer,
              ProcessResult& result) {
  std::string_view input = request.input;
  std::array<char, 65536> buffer;
  while (channels[1].ends[0] >= 0 || channels[2].ends[0] >= 0) {
    if (input.empty()) channels[0].closeEnd(0);
    if (timer.hasExpired()) return false;
    std::array<pollfd, 3> polled{{{channels[0].ends[0], POLLOUT, 0},
                                  {channels[1].ends[0], POLLIN, 0},
                                  {channels[2].ends[0], POLLIN, 0}}};
    if (poll(polled.data(), polled.size(), 200) <= 0) continue;
    if (polled[0].revents != 0) {
      const ssize_t sent =
          send(polled[0].fd, input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent >= 0 || errno != EAGAIN) input.remove_prefix(sent < 0 ? input.size() : sent);
    }
    for (const std::size_t stream : {1, 2}) {
      if (polled[stream].revents == 0) continue;
      const ssize_t count = read(polled[stream].fd, buffer.data(), buffer.size());
      if (count > 0) (stream == 1 ? result.output : result.errors).append(buffer.data(), count);
      if (count == 0 || (count < 0 && errno != EINTR)) channels[stream].closeEnd(0);
    }
  }
  return true;
}

}  // namespace

ProcessResult runProcess(const ProcessRequest& request) {
  ProcessResult result;
  Channels channels;
  pid_t child = -1;
  if (const int failure = start(request, channels, child); failure != 0) {
    result.failure = concat("could not be started: ", std::strerror(failure));
    return result;
  }
  std::optional<Watchdog> watchdog;
  if (request.diesWithParent) watchdog.emplace(child);
  Timer timer(request);
  result.timedOut = !exchange(request, channels, timer, result);
  channels[0].closeEnd(0);
  result.timedOut = result.timedOut || !awaitEnd(child, timer);
  if (result.timedOut) kill(-child, SIGKILL);
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  forgetChild(child);
  result.peakBytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    result.cpuSeconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  if (result.timedOut) {
    result.failure = concat("did not finish in ", counted(request.timeoutSeconds, "second"));
  } else if (WIFSIGNALED(status)) {
    result.failure =
        concat("was ended by signal ", WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")");
  } else {
    result.exitCode = WEXITSTATUS(status);
    if (result.exitCode != 0) result.failure = concat("exited with code ", result.exitCode);
  }
  return result;
}

std::vector<std::string> pathFolders() {
  const char* path = std::getenv("PATH");
  std::vector<std::string> folders;
  for (const std::string_view folder : split(path != nullptr ? path : "", ':')) {
    if (isAbsolutePath(folder)) folders.emplace_back(folder);
  }
  return folders;
}

std::optional<std::string> findOnPath(std::string_view program) {
  for (const std::string& folder : pathFolders()) {
    std::string path = joinPath(folder, program);
    if (isRegularFile(path) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

bool isProcessAlive(std::int64_t id) {
  return id > 0 && id <= INT32_MAX && (kill(static_cast<pid_t>(id), 0) == 0 || errno != ESRCH);
}

std::vector<std::string> environmentVariables() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

bool changeFolder(const std::string& path) {
  return chdir(path.c_str()) == 0;
}

void growHeapInLargeSteps() {
#ifdef __GLIBC__
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void releaseFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace layerlint
