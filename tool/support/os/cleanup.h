#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

// The files and child processes that an interrupt cleans up. See support/interrupt.h.

namespace layerlint {

/// `create` makes a file or folder and returns its path. No cleanup can run between the creation
/// and the registration.
void createRemovedOnInterrupt(const std::function<std::string()>& create);
void keepOnInterrupt(const std::string& path);

/// `start` returns a child that leads its own process group, or -1.
void startKilledOnInterrupt(const std::function<pid_t()>& start);
void forgetChild(pid_t child);

}  // namespace layerlint
