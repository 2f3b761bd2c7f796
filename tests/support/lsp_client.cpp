#include "support/lsp_client.h"

#include <fcntl.h>
#include <llvm/Support/FormatVariadic.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "support/files.h"
#include "support/os/descriptors.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using Clock = std::chrono::steady_clock;
using llvm::json::Object;

constexpr auto kPatience = std::chrono::seconds(60);

/// Its reading end and its writing end.
std::array<int, 2> makePipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

}  // namespace

const Json& member(const Json& value, std::string_view path) {
  static const Json kAbsent = nullptr;
  const Json* found = &value;
  for (const std::string_view key : split(path, '.')) {
    if (const llvm::json::Array* array = found->getAsArray()) {
      const std::size_t index = std::stoul(std::string(key));
      found = index < array->size() ? &(*array)[index] : nullptr;
    } else {
      found = found->getAsObject() != nullptr ? found->getAsObject()->get(key) : nullptr;
    }
    if (found == nullptr) return kAbsent;
  }
  return *found;
}

std::string textOf(const Json& value) {
  return value.getAsString() ? value.getAsString()->str() : llvm::formatv("{0}", value).str();
}

LspClient::LspClient(const std::vector<std::string>& command, const std::string& folder) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& argument : command)
    arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  const auto toServer = makePipe();
  const auto fromServer = makePipe();
  process_ = fork();
  if (process_ < 0) throw std::runtime_error("cannot start the server");
  if (process_ == 0) {
    dup2(toServer[0], STDIN_FILENO);
    dup2(fromServer[1], STDOUT_FILENO);
    if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(127);
  }
  close(toServer[0]);
  close(fromServer[1]);
  input_ = toServer[1];
  output_ = fromServer[0];
}

LspClient::~LspClient() {
  closeInput();
  close(output_);
  if (process_ > 0) {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
  }
}

Json LspClient::initialize(const std::string& rootUri, Object more) {
  more.try_emplace("processId", getpid());
  more.try_emplace("rootUri", rootUri);
  more.try_emplace("capabilities", Object{});
  Json response = request("initialize", std::move(more));
  notify("initialized");
  return response;
}

void LspClient::open(const std::string& uri, const std::string& text) {
  Object document{{"uri", uri}, {"languageId", "cpp"}, {"version", ++version_}, {"text", text}};
  notify("textDocument/didOpen", Object{{"textDocument", std::move(document)}});
}

std::int64_t LspClient::replaceLines(const std::string& uri, int first, int end,
                                     const std::string& text) {
  Object range{{"start", Object{{"line", first}, {"character", 0}}},
               {"end", Object{{"line", end}, {"character", 0}}}};
  llvm::json::Array changes;
  changes.push_back(Object{{"range", std::move(range)}, {"text", text}});
  notify("textDocument/didChange",
         Object{{"textDocument", Object{{"uri", uri}, {"version", ++version_}}},
                {"contentChanges", std::move(changes)}});
  return version_;
}

void LspClient::sendBytes(std::string_view bytes) const {
  if (!writeAll(input_, bytes)) throw std::runtime_error("the server does not read");
}

void LspClient::notify(const std::string& method, Json parameters) const {
  sendBytes(lsp::framed(
      textOf(Object{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(parameters)}})));
}

Json LspClient::request(const std::string& method, Json parameters) {
  const std::int64_t id = ++requests_;
  sendBytes(lsp::framed(textOf(Object{
      {"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", std::move(parameters)}})));
  return await([&](const Json& message) { return member(message, "id").getAsInteger() == id; });
}

bool LspClient::readMore(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  pollfd ready{.fd = output_, .events = POLLIN};
  if (left <= 0 || poll(&ready, 1, static_cast<int>(left)) == 0) {
    throw std::runtime_error("the server did not do what was awaited");
  }
  std::array<char, 1 << 16> bytes{};
  const ssize_t size = read(output_, bytes.data(), bytes.size());
  if (size > 0) reader_.feed({bytes.data(), static_cast<std::size_t>(size)});
  return size > 0;
}

Json LspClient::await(const std::function<bool(const Json&)>& isWanted) {
  const Clock::time_point deadline = Clock::now() + kPatience;
  do {
    while (const std::optional<lsp::Frame> frame = reader_.next()) {
      llvm::Expected<Json> message = llvm::json::parse(frame->body);
      if (!message) throw std::runtime_error(llvm::toString(message.takeError()) + frame->fault);
      if (listener) listener(*message);
      if (isWanted(*message)) return std::move(*message);
    }
  } while (readMore(deadline));
  throw std::runtime_error("the server has ended");
}

Json LspClient::awaitDiagnostics(const std::string& uri) {
  const Json found = await([&](const Json& message) {
    return member(message, "params.uri") == Json(uri) &&
           member(message, "params.version").getAsInteger() == version_;
  });
  return member(found, "params.diagnostics");
}

void LspClient::closeInput() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

int LspClient::awaitExit() {
  const Clock::time_point deadline = Clock::now() + kPatience;
  while (readMore(deadline)) {
  }
  int status = 0;
  waitpid(std::exchange(process_, -1), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::uint64_t LspClient::residentBytes() const {
  const ProcessResult kibibytes =
      runProcess({.arguments = {"ps", "-o", "rss=", "-p", std::to_string(process_)}});
  if (!kibibytes.failure.empty()) throw std::runtime_error("ps " + kibibytes.failure);
  return std::stoull(kibibytes.output) * 1024;
}

}  // namespace layerlint::test
