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
  return object;
}

Value workspaceEdit(const std::vector<TextEdit>& edits, std::string_view uri,
                    std::optional<std::int64_t> version) {
  if (!version) return Object{{"changes", Object{{utf8(uri), jsonOf(edits)}}}};
  Array changes;
  changes.push_back(Object{{"textDocument", Object{{"uri", utf8(uri)}, {"version", *version}}},
                           {"edits", jsonOf(edits)}});
  return Object{{"documentChanges", std::move(changes)}};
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

std::string initializeResponse(std::string_view id) {
  Object capabilities{{"positionEncoding", "utf-16"},
                      {"textDocumentSync", Object{{"openClose", true},
                                                  {"change", kIncrementalSync},
                                                  {"save", Object{{"includeText", false}}}}},
                      {"hoverProvider", true},
                      {"codeActionProvider", true}};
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
                               std::string_view uri, std::optional<std::int64_t> version) {
  Array list;
  for (const CodeAction& action : actions) {
    list.push_back(Object{{"title", utf8(action.title)},
                          {"kind", "quickfix"},
                          {"diagnostics", jsonOf(action.mended)},
                          {"isPreferred", action.isPreferred},
                          {"edit", workspaceEdit(action.edits, uri, version)}});
  }
  return response(id, "result", std::move(list));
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
