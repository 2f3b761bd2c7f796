#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

/// A project with the pack `includes`, whose sources all have a command. Each `.h` file gets a
/// `#pragma once` for its first line.
class IndexedProject : public Project {
 public:
  explicit IndexedProject(const Files& files, std::string_view flags = {},
                          std::string_view rules = {}) {
    write("layerlint.yaml", concat("version: 1\nextends: [includes]\n", rules));
    for (const auto& [name, text] : files) {
      write(name, name.ends_with(".h") ? "#pragma once\n" + text : text);
      if (name.ends_with(".cpp")) compile(name, concat("-std=c++20 ", flags));
      if (name.ends_with(".c")) addCommand(name, concat("gcc ", flags, " -c ", name));
    }
  }

  /// Each finding of the check, as "FILE: " and its message up to the cost.
  std::vector<std::string> findings(std::string_view check, const Arguments& arguments = {}) const {
    const ProcessResult result = scan(arguments);
    std::vector<std::string> found;
    for (const std::string_view line : split(result.output, '\n')) {
      if (!line.ends_with(concat(" [", check, ']'))) continue;
      const std::string_view message = line.substr(line.find(": warning") + 9);
      found.push_back(concat(line.substr(0, line.find(':')), message.substr(0, message.find(';'))));
    }
    // A file that is not parsed has no findings, which a test must not take for a pass.
    if (result.exitCode > 1 || result.errors.find("cannot parse") != npos)
      found.push_back(result.errors);
    return found;
  }

  std::vector<std::string> unused(const Arguments& arguments = {}) const {
    return findings("unused-include", arguments);
  }
  std::vector<std::string> missing() const { return findings("missing-include"); }
};

/// A counter that --stats prints; -1 if it does not.
inline long counterOf(const ProcessResult& result, std::string_view name) {
  for (const std::string_view line : split(result.errors, '\n')) {
    if (line.ends_with(name)) return std::stol(std::string(line.substr(line.find("stats:") + 6)));
  }
  return -1;
}

}  // namespace layerlint::test
