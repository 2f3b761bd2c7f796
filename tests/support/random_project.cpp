#include "support/random_project.h"

#include <cstdlib>
#include <fstream>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

/// A header includes only those of a higher number, so nothing recurses.
constexpr std::size_t kLevels = 7;
constexpr std::size_t kSources = 4;

constexpr std::string_view kPrelude = R"(#define STR_(x) #x
#define STR(x) STR_(x)
#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define TWICE(x) ((x) + (x))
#define SECOND(a, b, ...) b
#define APPLY(f, ...) f(__VA_ARGS__)
#define SELF SELF + 1
#define ANGLED(name) <name.h>
)";

std::string sourceName(std::size_t index) {
  return concat(index % 2 == 0 ? "a" : "src", "/s", index, index == 3 ? ".c" : ".cpp");
}

}  // namespace

RandomProject::RandomProject(unsigned seed, std::string compiler)
    : random_(seed), compiler_(std::move(compiler)) {
  // Every name exists in the last folder of every search, and in others by chance.
  for (std::size_t level = 0; level < kLevels; ++level) {
    write(concat("last/h", level, ".h"), headerText(concat("last/h", level, ".h")));
  }
  for (int count = 0; count < 14; ++count) {
    const std::string path = headerPath();
    write(path, headerText(path));
  }
  for (const char* folder : {"a", "b", "a/sub", "../outside"}) makeFolders(path(folder));
  tool({"ln", "-s", "b", "link"});
  write("prelude.h", kPrelude);
  write("forced.h", "#undef M0\n#define M0 2\n#include <h5.h>\n");
  for (std::size_t index = 0; index < kSources; ++index) {
    write(sourceName(index), concat(kPrelude, statements(0, 0), statements(0, 0)));
    commands_.push_back(flags());
    commands_.back().push_back(sourceName(index));
  }
  writeDatabase();
}

std::string RandomProject::headerPath() {
  const std::string folder = oneOf({"a", "b", "a/sub", "../outside"});
  return concat(folder, "/h", below(kLevels), ".h");
}

std::string RandomProject::macro() {
  return concat('M', below(5));
}

std::string RandomProject::expression(int depth) {
  switch (below(depth > 2 ? 5 : 10)) {
    case 0:
      return oneOf({"0", "1", "2", "1u", "0x10", "010", "-1", "'a'", "SELF", "3000000000", "true"});
    case 1:
      return macro();
    case 2:
      return below(2) == 0 ? concat("defined(", macro(), ')') : concat("defined ", macro());
    case 3:
      return oneOf({"INT_MAX > 40000", "__GNUC__", "__cplusplus >= 201703L", "__clang__",
                    concat("__has_include(<sub/h", below(kLevels), ".h>)"),
                    concat("__has_include(\"../b/h", below(kLevels), ".h\")")});
    case 4:
      return oneOf({concat("CAT(M, ", below(5), ')'), concat("TWICE(", macro(), ')'),
                    concat("APPLY(SECOND, 0, ", macro(), ", 7)")});
    case 5:
      return concat(oneOf({"!", "~", "- "}), '(', expression(depth + 1), ')');
    case 6:
      return concat('(', expression(depth + 1), " ? ", expression(depth + 1), " : ",
                    expression(depth + 1), ')');
    default:
      return concat(expression(depth + 1),
                    oneOf({" && ", " || ", " < ", " >= ", " == ", " != ", " + ", " - ", " & ",
                           " ^ ", " % 3 + ", " / 2 | ", " /* c */ > \\\n"}),
                    expression(depth + 1));
  }
}

std::string RandomProject::includeLine(std::size_t level) {
  if (level >= kLevels || below(12) == 0) {
    return concat("#include <", oneOf({"limits.h", "stddef.h", "stdint.h"}), ">\n");
  }
  const std::string name = concat('h', level + below(kLevels - level));
  return oneOf({concat("#include \"", name, ".h\"\n"), concat("#include \"", name, ".h\" // c\n"),
                concat("#include <", name, ".h>\n"), concat(" #  include \\\n <", name, ".h>\r\n"),
                concat("#include <../last/", name, ".h>\n"), concat("#include STR(", name, ".h)\n"),
                concat("#include ANGLED(", name, ")\n")});
}

std::string RandomProject::statements(std::size_t level, int depth) {
  std::string text;
  for (std::size_t count = 1 + below(4); count > 0; --count) {
    const std::string name = macro();
    switch (below(depth > 1 ? 7 : 10)) {
      case 0:
        text +=
            concat("#undef ", name, "\n#define ", name, ' ', oneOf({"0", "1", "3", macro()}), '\n');
        break;
      case 1:
        text +=
            oneOf({concat("#undef ", name, '\n'), concat("#pragma push_macro(\"", name, "\")\n"),
                   concat("#pragma pop_macro(\"", name, "\")\n")});
        break;
      case 2:
        text += oneOf({"/*\n#include \"no.h\"\n*/\n", "// \\\n#include \"no.h\"\n",
                       "char quote = '\"'; const char* text = \"/*\";\n",
                       "#if 0\nimport this, don't\n#include \"no.h\"\n#endif\n"});
        break;
      case 7:
      case 8:
      case 9:
        text += oneOf({"#ifdef " + name, "#ifndef " + name, "#if " + expression(0)}) + '\n';
        text += statements(level, depth + 1);
        if (below(3) == 0)
          text += concat("#elif ", expression(0), '\n', statements(level, depth + 1));
        if (below(2) == 0) text += "#else\n" + statements(level, depth + 1);
        text += "#endif\n";
        break;
      default:
        text += includeLine(level);
    }
  }
  return text;
}

std::string RandomProject::headerText(const std::string& path) {
  const std::size_t level = fileName(path)[1] - '0';
  // GCC takes equal files for one under `#pragma once`, so each has its name in it.
  std::string body = concat("// ", path, '\n', statements(level + 1, 0));
  const std::string guard = below(6) == 0 ? "CLASH" : concat("GUARD_", hashOf(path) % 1000);
  if (path.starts_with("a/sub/") && below(2) == 0) {
    body += concat("#include_next <h", level, ".h>\n");
  }
  return oneOf({body, "#pragma once\n" + body,
                concat("#ifndef ", guard, "\n#define ", guard, '\n', body, "#endif\n"),
                concat("#if !defined(", guard, ")\n#define ", guard, '\n', body, "#endif\n")});
}

Arguments RandomProject::flags() {
  Arguments flags;
  for (std::size_t count = below(5); count > 0; --count) {
    flags.push_back(oneOf({"-I", "-I", "-isystem", "-iquote", "-idirafter"}));
    flags.push_back(oneOf({"a", "b", "link", "a/sub", "a/../b/", "../outside", "absent"}));
  }
  for (std::size_t count = below(3); count > 0; --count) {
    flags.push_back(oneOf({"-D" + macro(), "-D" + macro() + "=2", "-U" + macro()}));
  }
  if (below(6) == 0) flags.insert(flags.end(), {"-include", "prelude.h", "-include", "forced.h"});
  flags.insert(flags.end(), {"-idirafter", "last"});
  return flags;
}

void RandomProject::writeDatabase() {
  std::vector<std::string> entries;
  entries.reserve(commands_.size());
  for (const Arguments& command : commands_) {
    entries.push_back(concat(R"({"directory": ")", root(), R"(", "file": ")", command.back(),
                             R"(", "command": ")", compiler_, " -c ", join(command, " "), "\"}"));
  }
  write("build/compile_commands.json", concat('[', join(entries, ",\n"), ']'));
}

std::string RandomProject::editAtRandom() {
  const std::string header = headerPath();
  const std::size_t source = below(kSources);
  switch (below(7)) {
    case 0:
      remove(header);
      return "removed " + header;
    case 1:
      commands_[source] = flags();
      commands_[source].push_back(sourceName(source));
      writeDatabase();
      return "changed the flags of " + sourceName(source);
    case 2:
      write(sourceName(source), concat(kPrelude, statements(0, 0)));
      return "rewrote " + sourceName(source);
    case 3:
      write(sourceName(source), "\n" + read(sourceName(source)));
      return "moved the lines of " + sourceName(source);
    case 4: {
      // In place, so that its folder shows no change.
      const std::string last = concat("last/h", below(kLevels), ".h");
      std::ofstream(path(last)) << headerText(last);
      return "overwrote " + last;
    }
    default:
      write(header, headerText(header));
      return "wrote " + header;
  }
}

unsigned seedsToTry(unsigned usual) {
  const char* wanted = std::getenv("LAYERLINT_SEEDS");
  return wanted != nullptr ? std::stoul(wanted) : usual;
}

}  // namespace layerlint::test
