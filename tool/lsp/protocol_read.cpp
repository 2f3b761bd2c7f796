#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <initializer_list>

#include "lsp/protocol.h"
#include "lsp/uri.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

using llvm::json::Value;

constexpr int kDeepestNesting = 200;

/// What one pass over a message's brackets shows, before it is parsed.
struct Outline {
  bool nestsTooDeeply = false;  ///< LLVM's parser recurses, and would run out of stack.
  /// The items of `contentChanges`. LLVM spends kilobytes on each JSON object and a "replace all"
  /// sends thousands of changes, so they are parsed one at a time.
  std::vector<std::string_view> changes;
};

Outline outlineOf(std::string_view json) {
  constexpr int kDepthOfParameters = 2;
  Outline outline;
  int depth = 0;
  std::size_t stringStart = npos;
  std::string_view key;  // The last string among the parameters.
  std::size_t itemStart = npos;
  for (std::size_t index = 0; index < json.size() && depth <= kDeepestNesting; ++index) {
    const char letter = json[index];
    if (stringStart != npos) {
      if (letter == '\\') ++index;
      if (letter != '"') continue;
      if (depth == kDepthOfParameters) key = json.substr(stringStart, index - stringStart);
      stringStart = npos;
    } else if (letter == '"') {
      stringStart = index + 1;
    } else if (letter == '[' || letter == '{') {
      const bool opensChanges =
          depth == kDepthOfParameters && letter == '[' && key == "contentChanges";
      if (opensChanges && outline.changes.empty()) itemStart = index + 1;
      ++depth;
    } else if (letter == ',' || letter == ']' || letter == '}') {
      if (itemStart != npos && depth == kDepthOfParameters + 1) {
        const std::string_view item = json.substr(itemStart, index - itemStart);
        if (letter == ',' || !outline.changes.empty() || !trim(item).empty())
          outline.changes.push_back(item);
        itemStart = letter == ',' ? index + 1 : npos;
      }
      if (letter != ',') --depth;
    }
  }
  outline.nestsTooDeeply = depth > kDeepestNesting;
  return outline;
}

/// The message with an empty list of changes.
std::string withoutChanges(std::string_view json, const Outline& outline) {
  if (outline.changes.empty()) return std::string(json);
  const std::string_view last = outline.changes.back();
  return concat(json.substr(0, outline.changes.front().data() - json.data()),
                json.substr(last.data() + last.size() - json.data()));
}

/// The value at a path of keys, or JSON null if a key is missing.
const Value& at(const Value& start, std::initializer_list<const char*> keys) {
  static const Value kAbsent = nullptr;
  const Value* value = &start;
  for (const char* key : keys) {
    const llvm::json::Object* object = value->getAsObject();
    value = object != nullptr ? object->get(key) : nullptr;
    if (value == nullptr) return kAbsent;
  }
  return *value;
}

std::optional<std::string> stringOf(const Value& value) {
  const auto text = value.getAsString();
  return text ? std::optional(text->str()) : std::nullopt;
}

/// By way of a double, since LLVM's own conversion overflows at 2^63.
std::optional<std::int64_t> integerOf(const Value& value) {
  constexpr double kLargestExact = 0x1p53;
  const auto number = value.getAsNumber();
  if (!number || *number < -kLargestExact || *number > kLargestExact) return std::nullopt;
  return value.getAsInteger();
}

/// A request id as JSON. Empty if the value is not a valid id.
std::string idOf(const Value& value) {
  if (const auto number = integerOf(value)) return std::to_string(*number);
  return value.getAsString() ? llvm::formatv("{0}", value).str() : std::string();
}

std::optional<Point> pointOf(const Value& value) {
  const auto line = integerOf(at(value, {"line"}));
  const auto character = integerOf(at(value, {"character"}));
  if (!line || !character || *line < 0 || *character < 0) return std::nullopt;
  const auto narrow = [](std::int64_t number) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(number, INT32_MAX));
  };
  return Point{narrow(*line), narrow(*character)};
}

std::optional<Range> rangeOf(const Value& startValue, const Value& endValue) {
  const auto start = pointOf(startValue);
  const auto end = pointOf(endValue);
  if (!start || !end || *end < *start) return std::nullopt;
  return Range{*start, *end};
}

std::optional<Range> rangeOf(const Value& value) {
  return rangeOf(at(value, {"start"}), at(value, {"end"}));
}

std::optional<std::vector<TextChange>> changesIn(const Value& parameters, const Outline& outline) {
  std::vector<TextChange> changes;
  if (auto text = stringOf(at(parameters, {"textDocument", "text"}))) {
    changes.push_back({.text = std::move(*text)});
    return changes;
  }
  const llvm::json::Array* parsed = at(parameters, {"contentChanges"}).getAsArray();
  if (parsed == nullptr) return std::nullopt;
  const auto add = [&](const Value& change) {
    auto text = stringOf(at(change, {"text"}));
    const Value& range = at(change, {"range"});
    if (!text || (!range.getAsNull() && !rangeOf(range))) return false;
    changes.push_back({rangeOf(range), std::move(*text)});
    return true;
  };
  // The arguments of a command hold their changes themselves; a notification's were set aside.
  if (!std::ranges::all_of(*parsed, add)) return std::nullopt;
  for (const std::string_view item : outline.changes) {
    if (!add(llvm::expectedToOptional(llvm::json::parse(item)).value_or(nullptr)))
      return std::nullopt;
  }
  return changes;
}

std::string folderUriIn(const Value& parameters) {
  const llvm::json::Array* folders = at(parameters, {"workspaceFolders"}).getAsArray();
  // rootUri is deprecated, but of several folders it is the one that the client means.
  if (auto uri = stringOf(at(parameters, {"rootUri"}))) return *uri;
  if (folders != nullptr && !folders->empty()) {
    return stringOf(at(folders->front(), {"uri"})).value_or("");
  }
  const auto path = stringOf(at(parameters, {"rootPath"}));
  return path && path->starts_with('/') ? uriNear({}, *path) : std::string();
}

bool wantsQuickFixes(const Value& parameters) {
  const llvm::json::Array* kinds = at(parameters, {"context", "only"}).getAsArray();
  return kinds == nullptr || kinds->empty() ||
         std::any_of(kinds->begin(), kinds->end(), [](const Value& kind) {
           return stringOf(kind) == "quickfix" || stringOf(kind) == "";
         });
}

ClientInfo clientIn(const Value& parameters) {
  const Value& versionedEdits =
      at(parameters, {"capabilities", "workspace", "workspaceEdit", "documentChanges"});
  const Value& literals =
      at(parameters, {"capabilities", "textDocument", "codeAction", "codeActionLiteralSupport"});
  const Value& disabled =
      at(parameters, {"capabilities", "textDocument", "codeAction", "disabledSupport"});
  return {folderUriIn(parameters), integerOf(at(parameters, {"processId"})).value_or(0),
          versionedEdits.getAsBoolean().value_or(false), literals.getAsObject() != nullptr,
          disabled.getAsBoolean().value_or(false)};
}

Parameters parametersOf(const Value& parameters, const Outline& outline) {
  const llvm::json::Array* arguments = at(parameters, {"arguments"}).getAsArray();
  const Value& value =
      arguments != nullptr && !arguments->empty() ? arguments->front() : parameters;
  const Value& position = at(value, {"position"});
  return {
      .uri = stringOf(at(value, {"textDocument", "uri"})),
      .version = integerOf(at(value, {"textDocument", "version"})).value_or(0),
      .changes = changesIn(value, outline),
      .range = position.getAsNull() ? rangeOf(at(value, {"range"})) : rangeOf(position, position),
      .wantsQuickFixes = wantsQuickFixes(value),
      .cancelledId = idOf(at(value, {"id"})),
      .command = stringOf(at(parameters, {"command"})).value_or(""),
      .client = clientIn(value)};
}

Message invalidMessage(ErrorCode code, std::string reason, const std::string& id = {}) {
  return {.id = id.empty() ? "null" : id, .failure = Failure{code, std::move(reason)}};
}

}  // namespace

Message parseMessage(const Frame& frame) {
  if (!frame.fault.empty()) return invalidMessage(ErrorCode::ParseError, frame.fault);
  const Outline outline = outlineOf(frame.body);
  if (outline.nestsTooDeeply)
    return invalidMessage(ErrorCode::ParseError, "the JSON nests too deeply");
  llvm::Expected<Value> json = llvm::json::parse(withoutChanges(frame.body, outline));
  if (!json) return invalidMessage(ErrorCode::ParseError, llvm::toString(json.takeError()));

  const llvm::json::Object* object = json->getAsObject();
  if (object == nullptr)
    return invalidMessage(ErrorCode::InvalidRequest, "a message must be an object");
  const auto has = [&](const char* key) { return object->get(key) != nullptr; };
  if (!has("method") && (has("result") || has("error"))) return {};

  const std::string id = idOf(at(*json, {"id"}));
  const std::string method = stringOf(at(*json, {"method"})).value_or("");
  if (has("id") && id.empty()) {
    return invalidMessage(ErrorCode::InvalidRequest, "'id' must be an integer or a string");
  }
  if (stringOf(at(*json, {"jsonrpc"})) != "2.0" || method.empty()) {
    return invalidMessage(ErrorCode::InvalidRequest,
                          "a message needs 'jsonrpc': '2.0' and a method", id);
  }
  return {id, method, parametersOf(at(*json, {"params"}), outline)};
}

}  // namespace layerlint::lsp
