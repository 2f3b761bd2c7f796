// The input is what a client writes. However it is cut, it gives the same messages; and whatever
// they are, the server answers each request once, in valid JSON.
#include <llvm/Support/JSON.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "lsp/server.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

constexpr std::string_view kInitialize = R"({"jsonrpc":"2.0","id":0,"method":"initialize"})";

std::vector<Frame> framesOf(std::string_view bytes, std::size_t pieceSize) {
  std::vector<Frame> frames;
  FrameReader reader;
  for (std::size_t start = 0; start < bytes.size(); start += pieceSize) {
    reader.feed(bytes.substr(start, pieceSize));
    while (std::optional<Frame> frame = reader.next()) frames.push_back(std::move(*frame));
  }
  return frames;
}

bool isResponse(const std::string& body) {
  llvm::Expected<llvm::json::Value> message = llvm::json::parse(body);
  if (!message || message->getAsObject() == nullptr) std::abort();
  return message->getAsObject()->get("id") != nullptr;
}

void dispatch(const std::vector<Frame>& frames) {
  std::size_t responses = 0;
  // Rules that cannot exist keep the server from scanning any folder that the input names.
  Server server({.options = {.rules = "/dev/null/layerlint.yaml"}},
                {[&](const std::string& body) { responses += isResponse(body) ? 1 : 0; },
                 [](const ClientInfo&) {}});
  for (const Frame& frame : frames) {
    if (server.exitCode()) return;
    responses = 0;
    server.receive({frame});
    server.step();
    server.step();
    if (responses != (parseMessage(frame).id.empty() ? 0 : 1)) std::abort();
  }
}

}  // namespace
}  // namespace layerlint::lsp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint::lsp;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::vector<Frame> frames = framesOf(bytes, size);
  if (frames != framesOf(bytes, 7)) std::abort();
  dispatch(frames);

  // A right length is hard to hit by chance, so each line is also a message of its own.
  std::vector<Frame> lines = {{std::string(kInitialize)}};
  for (const std::string_view line : layerlint::split(bytes, '\n'))
    lines.push_back({std::string(line)});
  dispatch(lines);
  return 0;
}
