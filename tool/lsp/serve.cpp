#include "lsp/serve.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "lsp/server.h"
#include "lsp/uri.h"
#include "support/interrupt.h"
#include "support/process.h"
#include "support/streams.h"

namespace layerlint::lsp {
namespace {

constexpr auto kClientCheckInterval = std::chrono::seconds(1);
constexpr auto kExitGracePeriod = std::chrono::seconds(3);

/// Once the client has gone, a long scan must not keep the process alive.
void exitAfterGracePeriod() {
  std::thread([] {
    std::this_thread::sleep_for(kExitGracePeriod);
    cleanUpAndExit(1);
  }).detach();
}

/// Reads stdin on a thread of its own, so that the editor never waits to write.
class Inbox {
 public:
  /// A process that is not visible from the start is outside our container, and cannot be watched.
  void watch(std::int64_t process) {
    if (isProcessAlive(process)) client_ = process;
  }

  void fill() {
    FrameReader reader;
    while (client_ == 0 || isProcessAlive(client_)) {
      const std::optional<std::string> bytes = readStandardInput(kClientCheckInterval);
      if (!bytes) break;
      if (bytes->empty()) continue;
      reader.feed(*bytes);
      const std::lock_guard lock(mutex_);
      while (std::optional<Frame> frame = reader.next()) frames_.push_back(std::move(*frame));
      changed_.notify_one();
    }
    close();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(isClosed_, true)) exitAfterGracePeriod();
    changed_.notify_one();
  }

  /// Waits until `deadline` for frames, and returns all that have arrived. Nothing after the end of
  /// input.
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
  if (!folder.empty()) changeFolder(folder);
}

}  // namespace

int serve(Settings settings, std::int64_t clientProcess) {
  // Its thread may still be reading when the program ends.
  const auto inbox = std::make_shared<Inbox>();
  inbox->watch(clientProcess);
  std::thread([inbox] { inbox->fill(); }).detach();

  const auto send = [&](const std::string& body) {
    if (!writeTo(StandardStream::Output, framed(body))) inbox->close();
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
