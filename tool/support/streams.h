#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace layerlint {

enum class StandardStream : std::uint8_t { Output, Error };

/// Unbuffered. On failure errno says why.
[[nodiscard]] bool writeTo(StandardStream stream, std::string_view text);

/// Whether the stream goes to a terminal that can move the cursor.
bool isTerminal(StandardStream stream);

/// The bytes that standard input has ready, which are none if `timeout` passes first. Returns
/// nullopt at the end of the input and on an error.
std::optional<std::string> readStandardInput(std::chrono::milliseconds timeout);

/// Whether a path names something that must be appended to, and cannot be replaced:
/// /dev/stdout, /dev/fd/3, a FIFO, a device, or the very file that stdout or stderr goes to.
bool isStream(const std::string& path);

/// Appends to a stream, or else replaces the file atomically. Throws Error.
void writeOutput(const std::string& path, std::string_view contents);

}  // namespace layerlint
