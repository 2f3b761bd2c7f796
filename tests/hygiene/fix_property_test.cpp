// Whatever --fix does to a seeded project, the real compiler preprocesses it to the same code.
#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "hygiene/fixable_project.h"
#include "support/random_project.h"

namespace layerlint::test {
namespace {

/// Headers with every kind of guard and of none, and includes that only look as if they did
/// nothing.
class UntidyProject : public Project {
 public:
  explicit UntidyProject(unsigned seed) : random_(seed) {
    write("layerlint.yaml", kFixableRules);
    for (unsigned index = 0; index < kHeaders; ++index) {
      write(concat("src/", nameOf(index)), headerText(index));
      if (below(8) == 0) write(concat("../sdk/", nameOf(index)), "int sdk;\n");
    }
    for (int index = 0; index < 3; ++index) {
      const std::string source = concat("src/app/s", index, ".cpp");
      write(source, statements(0, 7));
      const Arguments flags = {concat("-DFLAG", below(3)), concat("-DT=t", index),
                               below(3) == 0 ? "-I../sdk" : "-I.", "-Isrc"};
      compile(source, join(flags, " "));
      commands_.push_back(flags);
      commands_.back().push_back(source);
    }
  }

  /// What g++ makes of each command, with one space after each word.
  std::vector<std::string> preprocessed() const {
    std::vector<std::string> outputs;
    for (Arguments command : commands_) {
      command.insert(command.begin(), {"g++", "-E", "-P", "-w"});
      std::istringstream words(tool(command).output);
      outputs.emplace_back();
      for (std::string word; words >> word;) outputs.back() += word + ' ';
    }
    return outputs;
  }

 private:
  static constexpr unsigned kHeaders = 14;

  unsigned below(unsigned limit) { return random_() % limit; }
  static std::string nameOf(unsigned header) { return concat('d', header % 2, "/h", header, ".h"); }
  static std::string guardOf(unsigned header) { return concat('H', header, "_H"); }

  /// It includes only the headers from `first` on, so that there is no cycle.
  std::string statements(unsigned first, unsigned count) {
    std::string text;
    std::string include;
    for (; count != 0; --count) {
      const unsigned choice = below(first < kHeaders ? 14 : 6);
      if (choice >= 8 || (choice >= 6 && include.empty())) {
        include = concat("#include \"", below(2) == 0 ? "../" : "",
                         nameOf(first + below(kHeaders - first)), "\"\n");
      }
      const std::string macro = below(4) == 0 ? guardOf(below(kHeaders)) : concat("FLAG", below(3));
      const std::string lines[] = {
          concat("T v", below(99), " = __COUNTER__;\n"),
          concat("#ifdef ", macro, "\nint with", below(99), ";\n#endif\n"),
          concat("#undef ", below(2) == 0 ? guardOf(below(kHeaders)) : macro, '\n'),
          concat("#define ", macro, '\n'),
          concat("#pragma pack(", 1 << below(3), ")\n"),
          below(3) == 0 ? "#if __LINE__ % 2\nint odd;\n#endif\n" : "struct S;\n",
          concat("#ifdef ", macro, '\n', include, "#endif\n")};
      text += choice < std::size(lines) ? lines[choice] : include;
    }
    return text;
  }

  std::string headerText(unsigned index) {
    const std::string body = concat("int f", index, "(T);\n", statements(index + 1, below(4)));
    const std::string guard = guardOf(index);
    const auto under = [&](const std::string& tested, const std::string& defined) {
      return concat("#ifndef ", tested, "\n#define ", defined, '\n', body, "#endif\n");
    };
    const std::string texts[] = {body,
                                 body,
                                 kOnce + body,
                                 under(guard, guard),
                                 under(guard, guard),
                                 under(guard, guard + 'H'),
                                 under("FLAG0", "FLAG1"),
                                 under(guard, guard) + "#ifdef FLAG2\nint more;\n#endif\n"};
    return texts[below(std::size(texts))];
  }

  std::mt19937 random_;
  std::vector<Arguments> commands_;
};

TEST(FixProperty, TheCompilerPreprocessesTheSameCodeAfterwards) {
  std::string said;
  for (unsigned seed = 0; seed < seedsToTry(16); ++seed) {
    const UntidyProject project(seed);
    const std::vector<std::string> before = project.preprocessed();
    const ProcessResult result = project.scan({"--fix"});
    ASSERT_EQ(result.failure, "") << "seed " << seed << '\n' << result.errors;
    ASSERT_EQ(project.preprocessed(), before) << "seed " << seed << '\n' << result.errors;
    said += result.errors;
  }
  // The projects must call for fixes that pass, and for fixes that only the proof can stop.
  for (const char* words : {"changed src/app/", "changed src/d0/", "would change the code",
                            "reads it more than once", "is in use"}) {
    EXPECT_NE(said.find(words), std::string::npos) << words;
  }
}

}  // namespace
}  // namespace layerlint::test
