#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lsp/analyser.h"
#include "lsp/background_proof.h"
#include "lsp/documents.h"
#include "lsp/protocol.h"
#include "lsp/publisher.h"
#include "lsp/settings.h"

namespace layerlint::lsp {

/// What the server needs of the process around it.
struct Host {
  Publisher::Sender send;
  std::function<void(const ClientInfo&)> onInitialize;
};

/// The protocol, without its transport. Its owner hands it every message that has arrived, and
/// calls step() only when there is none: so a burst of edits is analysed once, and the result of an
/// analysis that an edit has overtaken is never published.
class Server {
 public:
  using Clock = std::chrono::steady_clock;

  Server(Settings settings, Host host);

  void receive(const std::vector<Frame>& frames);

  /// Does one task that is due: analysing, publishing, or polling the disk.
  void step();
  /// When to call step(), unless a message comes first.
  Clock::time_point nextStep() const;

  /// None until the client has sent `exit`.
  std::optional<int> exitCode() const { return exitCode_; }
  bool isShutDown() const { return phase_ == Phase::ShutDown; }
  /// While this is true, the destructor would block.
  bool worksInBackground() const { return analyser_.isWaiting() || proof_.isRunning(); }

 private:
  enum class Phase { Starting, Serving, ShutDown };

  /// A request for code actions whose fixes are being proved. Other messages do not wait for it.
  struct Deferred {
    Message request;
    Clock::time_point deadline;
  };

  /// Empty if the request is deferred.
  std::string answer(const Message& request);
  std::string answerAboutText(const Message& request);
  /// Empty if a fix is not proved yet, and `mayWait`.
  std::string listActions(const Message& request, const Document& document, bool mayWait);
  void answerDeferred(bool mayWait);
  void refuseDeferred(ErrorCode code, std::string reason);
  std::string executeCommand(const Message& request);
  void handleNotification(const Message& notification);
  void analyse();
  std::vector<std::string> startFolders() const;
  Clock::time_point nextPollTime() const;

  Host host_;
  Phase phase_ = Phase::Starting;
  std::optional<int> exitCode_;
  ClientInfo client_;
  std::int64_t requests_ = 0;  ///< Counts the requests sent to the client.
  Documents documents_;
  Analyser analyser_;
  BackgroundProof proof_;
  std::optional<Deferred> deferred_;
  Overlays overlays_;  ///< The buffers that `analysis_` was made from.
  Analysis analysis_;
  Analysis previousAnalysis_;  ///< Kept until `analysis_` is published, because freeing is slow.
  Publisher publisher_;
  unsigned publications_ = 0;
  bool isOutdated_ = false;
  bool isUnpublished_ = false;
  Clock::time_point lastMessage_;
  Clock::time_point lastAnalysis_;
  Clock::duration pollCost_{};
};

}  // namespace layerlint::lsp
