#include <cstdint>

#include "scan/build/command_parser.h"
#include "scan/build/database.h"
#include "scan/build/shell_line.h"
#include "support/error.h"
#include "support/paths.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint;
  const std::string text(reinterpret_cast<const char*>(data), size);
  const auto parseCommand = [](scan::DatabaseEntry entry) {
    if (entry.arguments.empty()) return;
    scan::reduceToCompiler(entry);
    scan::parseCommand(entry.arguments, entry.folder, extensionOf(entry.file));
  };
  try {
    parseCommand({"/build", "a.cpp", scan::splitCommand(text)});
    scan::parseDatabase("/build/compile_commands.json", text, parseCommand);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
