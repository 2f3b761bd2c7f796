#pragma once

#include <random>
#include <string>
#include <vector>

#include "support/project.h"

namespace layerlint::test {

/// A seeded project with guards, conditionals, macros, repeated names and odd search paths, which
/// every compiler can preprocess.
class RandomProject : public Project {
 public:
  explicit RandomProject(unsigned seed, std::string compiler = "gcc");

  /// For each command: its flags and its source.
  const std::vector<Arguments>& commands() const { return commands_; }

  /// Rewrites, adds or removes a file, or changes a command. Returns what it did.
  std::string editAtRandom();

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string oneOf(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string headerPath();
  std::string macro();
  std::string expression(int depth);
  std::string includeLine(std::size_t level);
  std::string statements(std::size_t level, int depth);
  std::string headerText(const std::string& path);
  Arguments flags();
  void writeDatabase();

  std::mt19937 random_;
  std::string compiler_;
  std::vector<Arguments> commands_;
};

/// How many projects a test tries: `usual`, unless LAYERLINT_SEEDS asks for another number.
unsigned seedsToTry(unsigned usual);

}  // namespace layerlint::test
