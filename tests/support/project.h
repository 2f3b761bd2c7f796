#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/files.h"
#include "support/process.h"

namespace layerlint::test {

using Arguments = std::vector<std::string>;
using Files = std::vector<std::pair<std::string, std::string>>;

/// A small project in a temporary folder, to run the real program on. Names are from its root;
/// "../name" is outside the project, and is removed with it.
class Project {
 public:
  explicit Project(const Files& files = {}, std::string_view folderName = "project");

  const std::string& root() const { return root_; }
  std::string path(std::string_view name) const;

  void write(std::string_view name, std::string_view contents) const;
  std::string read(std::string_view name) const;
  void remove(std::string_view name) const;

  /// Adds `g++ FLAGS -c SOURCE`, run in the root, to `build`/compile_commands.json.
  void compile(std::string_view source, std::string_view flags = {},
               std::string_view build = "build");
  /// The same for a whole command line.
  void addCommand(std::string_view source, std::string_view command,
                  std::string_view build = "build");

  /// Runs layerlint in the root.
  ProcessResult run(const Arguments& arguments = {}) const;
  /// Runs layerlint with `--doxygen off` added.
  ProcessResult scan(Arguments arguments = {}) const;
  /// Runs another program in the root, and throws with its output if it fails.
  ProcessResult tool(const Arguments& arguments) const;

 private:
  TemporaryFolder folder_;
  std::string root_;
  std::vector<std::pair<std::string, std::string>> commands_;  ///< Build folder, JSON entry.
};

}  // namespace layerlint::test
