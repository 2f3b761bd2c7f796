#pragma once

#include <string>

namespace layerlint::bench {

/// Times the HTML report of a generated project of 20,000 files in Chromium: its first view, and a
/// click of each kind.
void measureReport(const std::string& program);

}  // namespace layerlint::bench
