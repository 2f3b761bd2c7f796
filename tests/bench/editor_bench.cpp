#include "bench/editor_bench.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "lsp/uri.h"
#include "support/files.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

using llvm::json::Object;

constexpr unsigned kEarlyEdits = 1000;

/// A server that could not check would answer at once, and look fast.
void refuseComplaints(const test::Json& message) {
  if (test::textOf(test::member(message, "method")) == "window/showMessage") {
    throw std::runtime_error(test::textOf(test::member(message, "params.message")));
  }
}

bool knowsInclude(test::LspClient& client, const std::string& uri, int line) {
  const test::Json response = client.request(
      "textDocument/hover", Object{{"textDocument", Object{{"uri", uri}}},
                                   {"position", Object{{"line", line}, {"character", 0}}}});
  return !test::member(response, "result").getAsNull();
}

}  // namespace

EditorFigures measureEditor(const std::string& program, const std::vector<std::string>& options,
                            const std::string& root, const std::string& file, unsigned edits) {
  const std::string text = readFile(file, "the file to edit", 64 * kMebibyte);
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto include = std::ranges::find_if(
      lines, [](std::string_view line) { return line.starts_with("#include"); });
  if (include == lines.end() || edits == 0) throw std::runtime_error("nothing to edit in " + file);
  const int line = static_cast<int>(include - lines.begin());

  // The server runs in the root.
  std::vector<std::string> command = {absolutePath(program), "lsp"};
  command.insert(command.end(), options.begin(), options.end());
  test::LspClient client(command, root);
  client.listener = refuseComplaints;
  const std::string uri = lsp::uriNear({}, file);
  client.initialize(lsp::uriNear({}, absolutePath(root)));
  client.open(uri, text);
  client.awaitDiagnostics(uri);

  EditorFigures figures{};
  std::vector<double> seconds;
  for (unsigned edit = 1; edit <= edits; ++edit) {
    const bool restores = edit % 2 == 0;
    // The number keeps the buffer from being the saved file, or any text that was seen before.
    const std::string replacement = concat(restores ? trim(*include) : "", " // ", edit, '\n');
    const auto start = std::chrono::steady_clock::now();
    client.replaceLines(uri, line, line + 1, replacement);
    client.awaitDiagnostics(uri);
    seconds.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (knowsInclude(client, uri, line) != restores) {
      throw std::runtime_error("the server does not follow the edits of " + file);
    }
    if (edit == std::min(edits, kEarlyEdits)) figures.earlyBytes = client.residentBytes();
  }
  figures.lateBytes = client.residentBytes();
  std::ranges::sort(seconds);
  figures.medianEditSeconds = seconds[seconds.size() / 2];
  return figures;
}

}  // namespace layerlint::bench
