#include "lsp/server.h"

#include <algorithm>
#include <set>
#include <utility>

#include "lsp/actions.h"
#include "lsp/diagnostics.h"
#include "lsp/hover.h"
#include "lsp/uri.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

using namespace std::chrono_literals;

constexpr Server::Clock::duration kMinPollInterval = 1s;
constexpr Server::Clock::duration kMaxPollInterval = 10s;
constexpr Server::Clock::duration kBackgroundTick = 50ms;
/// After this time the other actions are returned, and the proof continues for the next request.
constexpr Server::Clock::duration kLongestWaitForProof = 5s;
/// The interval between polls of the disk is at least this many times the cost of a poll, up to
/// kMaxPollInterval.
constexpr int kIntervalPerPollCost = 30;
/// The interval is also at least the time since the client's last message, divided by this.
constexpr int kIdleTimePerInterval = 20;

/// Each full scan frees memory that the allocator would otherwise keep.
constexpr unsigned kPublicationsPerTrim = 50;

std::string errorFor(const Message& request, ErrorCode code, std::string reason) {
  return errorResponse(request.id, {code, std::move(reason)});
}

}  // namespace

Server::Server(Settings settings, Host host)
    : host_(std::move(host)), analyser_(std::move(settings)), publisher_(host_.send) {}

void Server::receive(const std::vector<Frame>& frames) {
  lastMessage_ = Clock::now();
  std::vector<Message> messages;
  std::set<std::string> cancelled;
  for (const Frame& frame : frames) {
    const Message& message = messages.emplace_back(parseMessage(frame));
    if (message.method == "$/cancelRequest") cancelled.insert(message.parameters.cancelledId);
  }
  if (deferred_ && cancelled.contains(deferred_->request.id)) {
    refuseDeferred(ErrorCode::RequestCancelled, "cancelled");
  }
  for (const Message& message : messages) {
    if (exitCode_) return;
    if (message.failure) {
      host_.send(errorResponse(message.id, *message.failure));
    } else if (message.id.empty()) {
      handleNotification(message);
    } else if (cancelled.contains(message.id) && message.method.starts_with("textDocument/")) {
      host_.send(errorFor(message, ErrorCode::RequestCancelled, "cancelled"));
    } else {
      try {
        if (const std::string response = answer(message); !response.empty()) host_.send(response);
      } catch (const std::exception& failure) {
        host_.send(errorFor(message, ErrorCode::InternalError, failure.what()));
      }
    }
  }
}

std::string Server::answer(const Message& request) {
  const std::string& method = request.method;
  if (phase_ == Phase::ShutDown) {
    return errorFor(request, ErrorCode::InvalidRequest, "the server is shut down");
  }
  if (method == "initialize") {
    if (phase_ != Phase::Starting) {
      return errorFor(request, ErrorCode::InvalidRequest, "'initialize' may be sent only once");
    }
    client_ = request.parameters.client;
    host_.onInitialize(client_);
    phase_ = Phase::Serving;
    isOutdated_ = true;
    return initializeResponse(request.id, client_);
  }
  if (phase_ == Phase::Starting) {
    return errorFor(request, ErrorCode::ServerNotInitialized, "send 'initialize' first");
  }
  if (method == "shutdown") {
    refuseDeferred(ErrorCode::RequestCancelled, "the server is shut down");
    proof_.reset();
    phase_ = Phase::ShutDown;
    return nullResponse(request.id);
  }
  if (method == "textDocument/hover" || method == "textDocument/codeAction") {
    return answerAboutText(request);
  }
  if (method == "workspace/executeCommand") return executeCommand(request);
  return errorFor(request, ErrorCode::MethodNotFound, concat("unknown method '", method, '\''));
}

std::string Server::answerAboutText(const Message& request) {
  const Parameters& parameters = request.parameters;
  if (!parameters.uri || !parameters.range) {
    return errorFor(request, ErrorCode::InvalidParams, "it needs a document and a place in it");
  }
  const Document* document = documents_.find(*parameters.uri);
  if (document == nullptr) return nullResponse(request.id);
  if (isOutdated_) analyse();
  if (!documents_.isAnalysed(*document)) return nullResponse(request.id);
  if (request.method == "textDocument/hover") {
    const std::optional<Hover> hover = hoverAt(*document, parameters.range->start, analysis_);
    return hover ? hoverResponse(request.id, *hover) : nullResponse(request.id);
  }
  answerDeferred(false);
  std::string response = listActions(request, *document, true);
  if (response.empty()) deferred_ = {request, Clock::now() + kLongestWaitForProof};
  return response;
}

std::string Server::listActions(const Message& request, const Document& document, bool mayWait) {
  std::vector<CodeAction> actions;
  if (request.parameters.wantsQuickFixes && analysis_.projectGraph) {
    const ProjectGraph& projectGraph = *analysis_.projectGraph;
    const Selection selection =
        selectionAt(*request.parameters.range, document, documents_, analysis_);
    const bool isKnown = proof_.update(selection.fixable(), analyser_.pipeline(), analysis_.rules,
                                       projectGraph.snapshot, overlays_);
    if (!isKnown && mayWait) return {};
    actions = actionsFor(document, documents_, selection, projectGraph.graph, proof_);
  }
  for (CodeAction& action : actions) {
    // The argument of a command has room for one document.
    if (!action.otherFiles.empty() && !client_.takesCodeActions) {
      action.whyDisabled = "this editor takes only commands, which edit one file; use --fix";
    }
    if (action.whyDisabled.empty() || client_.showsDisabledActions) continue;
    host_.send(logNotification(
        Level::Information, concat("not offering \"", action.title, "\": ", action.whyDisabled)));
  }
  return codeActionResponse(request.id, actions, {document.uri, document.version}, client_);
}

void Server::answerDeferred(bool mayWait) {
  if (!deferred_) return;
  // Closing or editing a document cancels the deferred request, so the document is unchanged.
  const Message& request = deferred_->request;
  const std::string response =
      listActions(request, *documents_.find(*request.parameters.uri), mayWait);
  if (response.empty()) return;
  deferred_.reset();
  host_.send(response);
}

void Server::refuseDeferred(ErrorCode code, std::string reason) {
  if (deferred_) host_.send(errorFor(deferred_->request, code, std::move(reason)));
  deferred_.reset();
}

std::string Server::executeCommand(const Message& request) {
  const Parameters& parameters = request.parameters;
  const auto hasRange = [](const TextChange& change) { return change.range.has_value(); };
  if (parameters.command != kEditCommand || !parameters.uri || !parameters.changes ||
      !std::ranges::all_of(*parameters.changes, hasRange)) {
    return errorFor(request, ErrorCode::InvalidParams, "it needs the command of a code action");
  }
  const Document* document = documents_.find(*parameters.uri);
  if (document == nullptr || document->version != parameters.version) {
    return errorFor(request, ErrorCode::ContentModified, "the text has changed; ask again");
  }
  std::vector<TextEdit> edits;
  for (const auto& [range, text] : *parameters.changes)
    edits.push_back({range.value_or(Range()), text});
  host_.send(applyEditRequest(++requests_, edits, {document->uri, document->version}, client_));
  return nullResponse(request.id);
}

void Server::handleNotification(const Message& notification) {
  const std::string& method = notification.method;
  const Parameters& parameters = notification.parameters;
  if (method == "exit") exitCode_ = isShutDown() ? 0 : 1;
  if (phase_ != Phase::Serving) return;
  if (method == "workspace/didChangeWatchedFiles") isOutdated_ = true;

  const bool opens = method == "textDocument/didOpen";
  const bool edits = opens || method == "textDocument/didChange";
  const bool closes = method == "textDocument/didClose";
  if (!edits && !closes && method != "textDocument/didSave") return;
  if (!parameters.uri || (edits && !parameters.changes)) {
    return host_.send(logNotification(Level::Error, concat("ignored a malformed ", method)));
  }
  if (edits || closes) {
    refuseDeferred(ErrorCode::ContentModified, "the text has changed; ask again");
    proof_.reset();
  }
  if (opens) documents_.open(*parameters.uri);
  if (edits) documents_.change(*parameters.uri, parameters.version, *parameters.changes);
  if (closes) documents_.close(*parameters.uri);
  publisher_.repeat(*parameters.uri);
  isOutdated_ = true;
}

void Server::step() {
  if (phase_ != Phase::Serving) return;
  if (deferred_) answerDeferred(Clock::now() < deferred_->deadline);
  if (isUnpublished_ && !isOutdated_) {
    isUnpublished_ = false;
    publisher_.publish(analysis_, documents_, client_.folderUri);
    previousAnalysis_ = {};
    if (++publications_ % kPublicationsPerTrim == 0) releaseFreeMemory();
  } else if (isOutdated_ || analyser_.hasResult()) {
    analyse();
  } else if (const Clock::time_point start = Clock::now(); start >= nextPollTime()) {
    // A poll is a full analysis: only the pipeline knows all its inputs, and it redoes only what
    // has changed.
    analyse();
    pollCost_ = Clock::now() - start;
  }
}

Server::Clock::time_point Server::nextStep() const {
  const Clock::time_point now = Clock::now();
  if (phase_ != Phase::Serving) return now + kMaxPollInterval;
  if (isOutdated_ || isUnpublished_) return now;
  return analyser_.isWaiting() || deferred_ ? now + kBackgroundTick : nextPollTime();
}

Server::Clock::time_point Server::nextPollTime() const {
  const Clock::duration interval = std::max(pollCost_ * kIntervalPerPollCost,
                                            (lastAnalysis_ - lastMessage_) / kIdleTimePerInterval);
  return lastAnalysis_ + std::clamp(interval, kMinPollInterval, kMaxPollInterval);
}

void Server::analyse() {
  overlays_ = documents_.compareWithDisk();
  previousAnalysis_ = std::exchange(analysis_, analyser_.run(startFolders(), overlays_));
  lastAnalysis_ = Clock::now();
  isOutdated_ = false;
  isUnpublished_ = true;
}

/// The workspace, and then its open files: the project may be a part of it.
std::vector<std::string> Server::startFolders() const {
  const std::string workspace = pathOfUri(client_.folderUri);
  std::vector<std::string> folders = {workspace};
  const std::string bounds = workspace.empty() ? "/" : resolvedPath(workspace);
  for (const auto& [uri, document] : documents_.all()) {
    if (!document.path.empty() && isWithin(document.path, bounds)) {
      folders.emplace_back(parentPath(document.path));
    }
  }
  return folders;
}

}  // namespace layerlint::lsp
