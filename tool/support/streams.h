#pragma once

#include <string>
#include <string_view>

namespace layerlint {

/// Whether a path names something that is open or flowing, and no file that could be replaced:
/// /dev/stdout, /dev/fd/3, a FIFO, a device, or the very file that stdout or stderr goes to.
bool isStream(const std::string& path);

/// Adds to a stream, or else replaces the file whole. Throws Error.
void writeOutput(const std::string& path, std::string_view contents);

}  // namespace layerlint
