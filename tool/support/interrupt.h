#pragma once

namespace layerlint {

/// From here on SIGINT, SIGTERM and SIGHUP kill every child process and remove every temporary
/// file before the program ends. Must be called before any thread starts.
void cleanUpOnInterrupt();

/// Cleans up as an interrupt does, and exits without waiting for other threads.
[[noreturn]] void cleanUpAndExit(int code);

/// Kills every running child. The runProcess calls that wait for them return a failure.
void killChildren();

}  // namespace layerlint
