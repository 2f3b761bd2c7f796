#include "lsp/serve.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "lsp/server.h"
#include "lsp/uri.h"
#include "support/interrupt.h"

namespace layerlint::lsp {
namespace {

constexpr int kMillisecondsBetweenSignsOfLife = 1000;
constexpr auto kTimeToWindUp = std::chrono::seconds(3);

bool isAlive(std::int64_t process) {
  return process > 0 && process <= INT32_MAX &&
         (kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH);
}

/// The client has gone, and a scan may have long to go.
void endSoon() {
  std::thread([] {
    std::this_thread::sleep_for(kTimeToWindUp);
    cleanUpAndExit(1);
  }).detach();
}

/// Reads stdin on a thread of its own, so that the editor never waits to write.
class Inbox {
 public:
  /// A process that is not there to begin with is outside our container, and cannot be watched.
  void watch(std::int64_t process) {
    if (isAlive(process)) client_ = process;
  }

  void fill() {
    FrameReader reader;
    std::array<char, 1 << 16> bytes{};
    while (client_ == 0 || isAlive(client_)) {
      pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
      if (poll(&input, 1, kMillisecondsBetweenSignsOfLife) <= 0) continue;
      const ssize_t size = read(STDIN_FILENO, bytes.data(), bytes.size());
      if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (size <= 0) break;
      reader.feed({bytes.data(), static_cast<std::size_t>(size)});
      const std::lock_guard lock(mutex_);
      while (std::optional<Frame> frame = reader.next()) frames_.push_back(std::move(*frame));
      changed_.notify_one();
    }
    close();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(isClosed_, true)) endSoon();
    changed_.notify_one();
  }

  /// All that has come by `deadline`, as soon as there is any. Nothing once no more can come.
  std::optional<std::vector<Frame>> take(Server::Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, deadline, [&] { return isClosed_ || !frames_.empty(); });
    if (isClosed_ && frames_.empty()) return std::nullopt;
    return std::exchange(frames_, {});
  }

 private:
  std::atomic<std::int64_t> client_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Frame> frames_;
  bool isClosed_ = false;
};

/// Paths in the options are from the workspace, wherever the editor was started.
void enterWorkspace(const ClientInfo& client) {
  const std::string folder = pathOfUri(client.folderUri);
  // The analysis reports a folder that is not there.
  [[maybe_unused]] const bool isEntered = !folder.empty() && chdir(folder.c_str()) == 0;
}

}  // namespace

int serve(Settings settings, std::int64_t clientProcess) {
  // Its thread may still be reading when the program ends.
  const auto inbox = std::make_shared<Inbox>();
  inbox->watch(clientProcess);
  std::thread([inbox] { inbox->fill(); }).detach();

  const auto send = [&](const std::string& body) {
    if (!writeAll(STDOUT_FILENO, framed(body))) inbox->close();
  };
  const auto onInitialize = [&](const ClientInfo& client) {
    inbox->watch(client.processId);
    enterWorkspace(client);
  };
  Server server(std::move(settings), {send, onInitialize});
  while (!server.exitCode()) {
    const std::optional<std::vector<Frame>> frames = inbox->take(server.nextStep());
    if (!frames) break;
    if (frames->empty()) {
      server.step();
    } else {
      server.receive(*frames);
    }
  }
  const int code = server.isShutDown() ? 0 : 1;
  if (server.worksInBackground()) cleanUpAndExit(code);
  return code;
}

}  // namespace layerlint::lsp
