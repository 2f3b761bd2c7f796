#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include "lsp/protocol.h"
#include "support/installation.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

constexpr int kIncrementalSync = 2;
constexpr int kUnnecessaryTag = 1;

/// A file's name need not be UTF-8, and JSON must.
std::string utf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

Value jsonOf(Point point) {
  return Object{{"line", point.line}, {"character", point.character}};
}

Value jsonOf(const Range& range) {
  return Object{{"start", jsonOf(range.start)}, {"end", jsonOf(range.end)}};
}

Value jsonOf(const TextEdit& edit) {
  return Object{{"range", jsonOf(edit.range)}, {"newText", utf8(edit.text)}};
}

Value jsonOf(const RelatedPlace& place) {
  return Object{{"location", Object{{"uri", utf8(place.uri)}, {"range", jsonOf(place.range)}}},
                {"message", utf8(place.message)}};
}

Value jsonOf(const Diagnostic& diagnostic);

template <typename Item>
Value jsonOf(const std::vector<Item>& items) {
  Array array;
  for (const Item& item : items) array.push_back(jsonOf(item));
  return array;
}

Value jsonOf(const Diagnostic& diagnostic) {
  Object object{{"range", jsonOf(diagnostic.range)},
                {"severity", static_cast<int>(diagnostic.level)},
                {"source", "layerlint"},
                {"message", utf8(diagnostic.message)}};
  if (!diagnostic.code.empty()) object["code"] = utf8(diagnostic.code);
  if (!diagnostic.related.empty()) object["relatedInformation"] = jsonOf(diagnostic.related);
  if (diagnostic.isUnnecessary) object["tags"] = Array{kUnnecessaryTag};
  return object;
}

Value jsonOf(VersionedDocument document) {
  return Object{{"uri", utf8(document.uri)}, {"version", document.version}};
}

Value arrayOf(Value item) {
  Array array;
  array.push_back(std::move(item));
  return array;
}

/// With a version, the editor refuses the edits once the text has moved on.
Value workspaceEdit(const std::vector<TextEdit>& edits, VersionedDocument document,
                    const ClientInfo& client, std::vector<OtherEdits> files = {}) {
  files.insert(files.begin(), {std::string(document.uri), document.version, edits});
  Object byUri;
  Array versioned;
  for (const auto& [uri, version, ofFile] : files) {
    byUri[utf8(uri)] = jsonOf(ofFile);
    versioned.push_back(Object{{"textDocument", Object{{"uri", utf8(uri)}, {"version", version}}},
                               {"edits", jsonOf(ofFile)}});
  }
  if (!client.takesVersionedEdits) return Object{{"changes", std::move(byUri)}};
  return Object{{"documentChanges", std::move(versioned)}};
}

Value editCommandArgument(const std::vector<TextEdit>& edits, VersionedDocument document) {
  Array changes;
  for (const auto& [range, text] : edits) {
    changes.push_back(Object{{"range", jsonOf(range)}, {"text", utf8(text)}});
  }
  return Object{{"textDocument", jsonOf(document)}, {"contentChanges", std::move(changes)}};
}

std::string response(std::string_view id, std::string_view key, const Value& value) {
  return concat(R"({"jsonrpc":"2.0","id":)", id, ",\"", key,
                "\":", llvm::formatv("{0}", value).str(), '}');
}

std::string notification(const char* method, Object parameters) {
  const Value message =
      Object{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(parameters)}};
  return llvm::formatv("{0}", message).str();
}

Object windowMessage(Level level, std::string_view text) {
  return Object{{"type", static_cast<int>(level)}, {"message", utf8(concat("layerlint: ", text))}};
}

}  // namespace

std::string errorResponse(std::string_view id, const Failure& failure) {
  return response(
      id, "error",
      Object{{"code", static_cast<int>(failure.code)}, {"message", utf8(failure.message)}});
}

std::string nullResponse(std::string_view id) {
  return response(id, "result", nullptr);
}

std::string initializeResponse(std::string_view id, const ClientInfo& client) {
  Object capabilities{{"positionEncoding", "utf-16"},
                      {"textDocumentSync", Object{{"openClose", true},
                                                  {"change", kIncrementalSync},
                                                  {"save", Object{{"includeText", false}}}}},
                      {"hoverProvider", true},
                      {"codeActionProvider", true}};
  // VS Code refuses a second server that names the same command.
  if (!client.takesCodeActions) {
    capabilities["executeCommandProvider"] = Object{{"commands", arrayOf(kEditCommand)}};
  }
  return response(
      id, "result",
      Object{{"capabilities", std::move(capabilities)},
             {"serverInfo", Object{{"name", "layerlint"}, {"version", utf8(version())}}}});
}

std::string hoverResponse(std::string_view id, const Hover& hover) {
  return response(id, "result",
                  Object{{"contents", Object{{"kind", "plaintext"}, {"value", utf8(hover.text)}}},
                         {"range", jsonOf(hover.range)}});
}

std::string codeActionResponse(std::string_view id, const std::vector<CodeAction>& actions,
                               VersionedDocument document, const ClientInfo& client) {
  Array list;
  for (const CodeAction& action : actions) {
    if (!action.whyDisabled.empty()) {
      if (client.takesCodeActions && client.showsDisabledActions) {
        list.push_back(Object{{"title", utf8(action.title)},
                              {"kind", "quickfix"},
                              {"disabled", Object{{"reason", utf8(action.whyDisabled)}}}});
      }
      continue;
    }
    Object object{{"title", utf8(action.title)},
                  {"kind", "quickfix"},
                  {"diagnostics", jsonOf(action.fixedDiagnostics)},
                  {"isPreferred", action.isPreferred},
                  {"edit", workspaceEdit(action.edits, document, client, action.otherFiles)}};
    // These fields make the object a Command. The others serve clients that support more than they
    // announce.
    if (!client.takesCodeActions) {
      object["command"] = kEditCommand;
      object["arguments"] = arrayOf(editCommandArgument(action.edits, document));
    }
    list.push_back(std::move(object));
  }
  return response(id, "result", std::move(list));
}

std::string applyEditRequest(std::int64_t id, const std::vector<TextEdit>& edits,
                             VersionedDocument document, const ClientInfo& client) {
  const Value message =
      Object{{"jsonrpc", "2.0"},
             {"id", id},
             {"method", "workspace/applyEdit"},
             {"params", Object{{"edit", workspaceEdit(edits, document, client)}}}};
  return llvm::formatv("{0}", message).str();
}

std::string diagnosticsNotification(std::string_view uri, const Publication& publication) {
  Object parameters{{"uri", utf8(uri)}, {"diagnostics", jsonOf(publication.diagnostics)}};
  if (publication.version) parameters["version"] = *publication.version;
  return notification("textDocument/publishDiagnostics", std::move(parameters));
}

std::string showNotification(Level level, std::string_view text) {
  return notification("window/showMessage", windowMessage(level, text));
}

std::string logNotification(Level level, std::string_view text) {
  return notification("window/logMessage", windowMessage(level, text));
}

}  // namespace layerlint::lsp
