#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace layerlint {

/// From here on SIGINT, SIGTERM and SIGHUP stop every child process and remove every unfinished
/// file before the program ends. Call it before any thread starts.
void cleanUpOnInterrupt();

/// Cleans up as an interrupt does, and exits without waiting for other threads.
[[noreturn]] void cleanUpAndExit(int code);

/// `create` makes a file or folder and returns its path. No interrupt can come between the two.
void createRemovedOnInterrupt(const std::function<std::string()>& create);
void keepOnInterrupt(const std::string& path);

/// `start` returns a child that leads its own process group, or -1.
void startKilledOnInterrupt(const std::function<pid_t()>& start);
void forgetChild(pid_t child);

/// Whoever waits for one of them learns that it was killed.
void killChildren();

}  // namespace layerlint
