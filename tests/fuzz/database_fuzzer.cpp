#include <cstdint>

#include "scan/build/command_parser.h"
#include "scan/build/database.h"
#include "scan/build/shell_line.h"
#include "scan/doctor/dependency_files.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace layerlint;
  const std::string text(reinterpret_cast<const char*>(data), size);
  scan::parseDependencyFile(text);
  scan::NinjaLog::parse(std::string("# ninjadeps\n\4\0\0\0", 16) + text);
  const auto parseCommand = [](const scan::DatabaseEntry& entry) {
    if (const auto call = scan::compilerCallOf(entry)) scan::parseCommand(*call);
  };
  try {
    parseCommand({"/build", "a.cpp", scan::splitCommand(text)});
    scan::parseDatabase("/build/compile_commands.json", text, parseCommand);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
