#include "support/interrupt.h"

#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>
#include <thread>

#include "support/os/cleanup.h"

namespace layerlint {
namespace {

struct CleanupList {
  std::mutex mutex;
  std::set<std::string> paths;
  std::set<pid_t> children;
};

/// Never destroyed: a signal may come while the program exits.
CleanupList& cleanupList() {
  static auto* const state = new CleanupList;
  return *state;
}

void cleanUp() {
  // Held to the end, so that no thread starts anything new.
  cleanupList().mutex.lock();
  for (const pid_t child : cleanupList().children) {
    kill(-child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  for (const std::string& path : cleanupList().paths) {
    // Other threads may still be adding files to a folder.
    std::error_code failure;
    for (int attempt = 0; attempt < 100; ++attempt) {
      std::filesystem::remove_all(path, failure);
      if (!failure) break;
    }
  }
}

void cleanUpAndEnd(sigset_t signals) {
  int received = 0;
  sigwait(&signals, &received);
  cleanUp();
  std::signal(received, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(received);
}

}  // namespace

void cleanUpOnInterrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction hangUp{};
  sigaction(SIGHUP, nullptr, &hangUp);
  if (hangUp.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup keeps its meaning.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed pipe or a size limit is a failed write, to be reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::thread(cleanUpAndEnd, signals).detach();
}

void cleanUpAndExit(int code) {
  cleanUp();
  std::_Exit(code);
}

void createRemovedOnInterrupt(const std::function<std::string()>& create) {
  const std::lock_guard lock(cleanupList().mutex);
  cleanupList().paths.insert(create());
}

void keepOnInterrupt(const std::string& path) {
  const std::lock_guard lock(cleanupList().mutex);
  cleanupList().paths.erase(path);
}

void startKilledOnInterrupt(const std::function<pid_t()>& start) {
  const std::lock_guard lock(cleanupList().mutex);
  if (const pid_t child = start(); child > 0) cleanupList().children.insert(child);
}

void killChildren() {
  const std::lock_guard lock(cleanupList().mutex);
  for (const pid_t child : cleanupList().children) kill(-child, SIGKILL);
}

void forgetChild(pid_t child) {
  const std::lock_guard lock(cleanupList().mutex);
  cleanupList().children.erase(child);
}

}  // namespace layerlint
