#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/framing.h"
#include "lsp/line_map.h"

/// The messages of LSP 3.17 that the server uses, as plain data. Only protocol_*.cpp know JSON.
namespace layerlint::lsp {

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
};

/// The numbers of DiagnosticSeverity and of MessageType agree this far.
enum class Level { Error = 1, Warning = 2, Information = 3 };

struct Failure {
  ErrorCode code;
  std::string message;
};

struct TextChange {
  std::optional<Range> range;  ///< Without a range, `text` replaces the whole text.
  std::string text;
};

/// The parameters of `initialize`.
struct ClientInfo {
  std::string folderUri;       ///< Empty if no folder is open.
  std::int64_t processId = 0;  ///< 0 if it is not known.
  bool takesVersionedEdits = false;
  bool takesCodeActions = false;  ///< Otherwise it knows only commands.
  bool showsDisabledActions = false;
};

/// The command that stands for a code action. Its argument is shaped like didChange's parameters.
constexpr const char* kEditCommand = "layerlint.edit";

/// The parameters of every method. One that is absent, or of the wrong type, is left empty.
struct Parameters {
  std::optional<std::string> uri;
  std::int64_t version = 0;
  std::optional<std::vector<TextChange>> changes;  ///< For didOpen, the one that gives its text.
  std::optional<Range> range;                      ///< A position is an empty range.
  bool wantsQuickFixes = true;
  std::string cancelledId;
  std::string command;
  ClientInfo client;
};

struct Message {
  std::string id;      ///< As JSON. Empty for a notification.
  std::string method;  ///< Empty for a response, and for a failure.
  Parameters parameters;
  std::optional<Failure> failure;  ///< Set if the frame is not a valid message.
};

Message parseMessage(const Frame& frame);

struct RelatedPlace {
  std::string uri;
  Range range;
  std::string message;

  bool operator==(const RelatedPlace&) const = default;
};

struct Diagnostic {
  Range range;
  Level level = Level::Error;
  std::string code;  ///< The rule. Empty for a mistake in the rules.
  std::string message;
  std::vector<RelatedPlace> related;
  bool isUnnecessary = false;  ///< The editor may fade the text.

  bool operator==(const Diagnostic&) const = default;
};

/// All the diagnostics of a file.
struct Publication {
  std::optional<std::int64_t> version;  ///< None unless the file is open.
  std::vector<Diagnostic> diagnostics;

  bool operator==(const Publication&) const = default;
};

struct TextEdit {
  Range range;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

/// Edits to a file other than the one that the client asked about.
struct OtherEdits {
  std::string uri;
  std::optional<std::int64_t> version;  ///< None unless the file is open.
  std::vector<TextEdit> edits;

  bool operator==(const OtherEdits&) const = default;
};

struct CodeAction {
  std::string title;
  std::vector<TextEdit> edits;
  std::vector<Diagnostic> fixedDiagnostics;
  bool isPreferred = false;
  std::string whyDisabled;  ///< Empty if it can be applied.
  std::vector<OtherEdits> otherFiles;
};

/// The version of a document that edits apply to.
struct VersionedDocument {
  std::string_view uri;
  std::int64_t version = 0;
};

struct Hover {
  Range range;
  std::string text;
};

/// Each of these is the body of a message.
std::string errorResponse(std::string_view id, const Failure& failure);
std::string nullResponse(std::string_view id);
std::string initializeResponse(std::string_view id, const ClientInfo& client);
std::string hoverResponse(std::string_view id, const Hover& hover);
std::string codeActionResponse(std::string_view id, const std::vector<CodeAction>& actions,
                               VersionedDocument document, const ClientInfo& client);
std::string applyEditRequest(std::int64_t id, const std::vector<TextEdit>& edits,
                             VersionedDocument document, const ClientInfo& client);
std::string diagnosticsNotification(std::string_view uri, const Publication& publication);
std::string showNotification(Level level, std::string_view text);
std::string logNotification(Level level, std::string_view text);

}  // namespace layerlint::lsp
