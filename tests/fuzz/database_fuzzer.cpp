#include <cstdint>

#include "commands/database/database.h"
#include "commands/database/shell_line.h"
#include "commands/options/command_parser.h"
#include "doctor/dependency_files.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint;
  const std::string text(reinterpret_cast<const char*>(data), size);
  parseDependencyFile(text);
  NinjaLog::parse(std::string("# ninjadeps\n\4\0\0\0", 16) + text);
  const auto parseEntry = [](const DatabaseEntry& entry) {
    if (const auto call = compilerInvocationOf(entry)) parseCommand(*call);
  };
  try {
    parseEntry({"/build", "a.cpp", splitCommand(text)});
    parseDatabase("/build/compile_commands.json", text, parseEntry);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
