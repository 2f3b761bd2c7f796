#pragma once

#include <llvm/Support/JSON.h>
#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/framing.h"

namespace layerlint::test {

using Json = llvm::json::Value;

/// The value at a path such as "params.diagnostics.0.code", or null.
const Json& member(const Json& value, std::string_view path);

/// A string as it is, and anything else as JSON.
std::string textOf(const Json& value);

/// Starts a language server and talks to it as an editor does. Whatever waits for the server throws
/// if it ends or stays silent for too long.
class LspClient {
 public:
  /// `command` is the program with its arguments, and runs in `folder`.
  LspClient(const std::vector<std::string>& command, const std::string& folder);
  ~LspClient();
  LspClient(const LspClient&) = delete;
  LspClient& operator=(const LspClient&) = delete;

  /// The handshake. Returns the server's response.
  Json initialize(const std::string& rootUri, llvm::json::Object more = {});
  void open(const std::string& uri, const std::string& text);
  /// Replaces whole lines, counted from 0, and returns the document's new version.
  std::int64_t replaceLines(const std::string& uri, int first, int end, const std::string& text);

  void sendBytes(std::string_view bytes) const;
  void notify(const std::string& method, Json parameters = llvm::json::Object{}) const;
  /// Returns the response.
  Json request(const std::string& method, Json parameters = llvm::json::Object{});

  /// The next message that is wanted. Those before it are dropped.
  Json await(const std::function<bool(const Json&)>& isWanted);
  /// The diagnostics of the last version that was sent of any document, which must be this one.
  Json awaitDiagnostics(const std::string& uri);

  /// Hears every message as it is read.
  std::function<void(const Json&)> listener;

  pid_t process() const { return process_; }
  void closeInput();
  /// The exit code, or 128 plus the signal.
  int awaitExit();
  std::uint64_t residentBytes() const;

 private:
  /// False once the server has closed its output.
  bool readMore(std::chrono::steady_clock::time_point deadline);

  pid_t process_ = -1;
  int input_ = -1;
  int output_ = -1;
  lsp::FrameReader reader_;
  std::int64_t requests_ = 0;
  std::int64_t version_ = 0;
};

}  // namespace layerlint::test
