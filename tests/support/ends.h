#pragma once

#include <gmock/gmock.h>

#include <string>

namespace layerlint::test {

/// For a ProcessResult: its exit code, and some words on stdout or stderr.
MATCHER_P2(Ends, code, words, "") {
  *result_listener << "exit " << arg.exitCode << '\n' << arg.output << arg.errors;
  return arg.exitCode == code && (arg.output + arg.errors).find(words) != std::string::npos;
}

}  // namespace layerlint::test
