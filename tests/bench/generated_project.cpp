#include "bench/generated_project.h"

#include <fstream>
#include <random>
#include <set>

#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

// A part is a stack of modules, and each module a target with flags of its own.
constexpr std::size_t kModules = 10;
constexpr std::size_t kHeaders = 35;
constexpr std::size_t kSources = 15;

constexpr const char* kStandardHeaders[] = {
    "algorithm", "array",      "atomic", "cassert",  "chrono",  "cmath",         "cstdint",
    "cstring",   "functional", "limits", "map",      "memory",  "mutex",         "optional",
    "set",       "sstream",    "string", "iostream", "utility", "unordered_map", "vector"};

std::string partName(std::size_t part) {
  return part == 0 ? "base" : concat("parts/p", part);
}

class Generator {
 public:
  explicit Generator(const std::string& root) : root_(root) {}

  void writeModule(std::size_t part, std::size_t module, std::ofstream& database) {
    const std::string folder = concat(root_, "/src/", partName(part), "/m", module);
    makeFolders(folder);
    for (std::size_t index = 0; index < kHeaders; ++index) {
      const std::string guard = concat("P", part, "_M", module, "_H", index, "_H");
      std::ofstream(concat(folder, "/h", index, ".h"))
          << "#ifndef " << guard << "\n#define " << guard << "\n\n"
          << includes(part, module, index) << code(guard, 6) << "#endif\n";
    }
    for (std::size_t index = 0; index < kSources; ++index) {
      const std::string source = concat(folder, "/s", index, ".cpp");
      std::ofstream(source) << includes(part, module, kHeaders) << code(concat("S", index), 20);
      database << (part + module + index == 0 ? "[\n" : ",\n") << R"({"directory": ")" << root_
               << R"(/build", "command": "/usr/bin/c++ -DNDEBUG -DP)" << part << "_M" << module
               << "_EXPORTS -I" << root_ << "/src -I" << folder << " -O2 -std=c++17 -Wall -o p"
               << part << 'm' << module << 's' << index << ".o -c " << source << R"(", "file": ")"
               << source << "\"}";
    }
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string includes(std::size_t part, std::size_t module, std::size_t earlierHeaders) {
    std::set<std::string> lines;
    const auto add = [&](std::size_t inPart, std::size_t inModule, std::size_t header) {
      lines.insert(concat("#include \"", partName(inPart), "/m", inModule, "/h", header, ".h\"\n"));
    };
    // The first few headers of a module are leaves.
    for (int count = 0; count < 3 && earlierHeaders > 2; ++count) {
      add(part, module, below(earlierHeaders));
      if (module > 0) add(part, below(module), below(kHeaders));
      if (part > 0) add(0, below(3), below(kHeaders));
    }
    for (std::size_t count = 1 + below(4); count > 0; --count) {
      lines.insert(
          concat("#include <", kStandardHeaders[below(std::size(kStandardHeaders))], ">\n"));
    }
    std::string text = join({lines.begin(), lines.end()}, "");
    if (below(20) == 0)
      text += "#if defined(_WIN32)\n#include <io.h>\n#else\n#include <unistd.h>\n#endif\n";
    return text;
  }

  static std::string code(const std::string& name, int classes) {
    std::string text;
    for (int index = 0; index < classes; ++index) {
      text += concat("\n/// Keeps a running total, and says when it passes its limit.\nclass ",
                     name, '_', index,
                     " {\n public:\n  /// Returns whether there is room for more.\n"
                     "  bool add(int amount) { return (total_ += amount) < kLimit; }\n"
                     "  const char* name() const { return \"total\"; }\n\n private:\n"
                     "  static constexpr int kLimit = 1000;\n  int total_ = 0;\n};\n");
    }
    return text;
  }

  const std::string& root_;
  std::mt19937 random_{1};
};

std::string rules() {
  std::string text =
      "version: 1\nlayers:\n  base: src/base/**\n  parts: src/parts/**\n"
      "  part: src/parts/{name}/**\n";
  for (std::size_t module = 0; module < kModules; ++module) {
    text += concat("  m", module, ": src/**/m", module, "/*\n");
  }
  text +=
      "rules:\n  - {name: apart, independent: part}\n"
      "  - {name: tiers, order: [m9, m8, m7, m6, m5, m4, m3, m2]}\n"
      "  - {name: base-alone, allow: {from: base, to: base}}\n"
      "  - {name: own, private: {files: 'src/parts/{p}/**', visible-to: 'src/parts/{p}/**'}}\n"
      "  - {name: no-folder-cycles, acyclic: {in: src/**, by: folder}}\n"
      "  - {name: no-cycles, acyclic: {in: src/**, by: file}}\n"
      "  - {name: light, budget: {files: base, headers: 400}}\n"
      "  - {name: no-regex, forbid: {from: src/**, to: <regex>}}\n";
  for (std::size_t low = 0; low < kModules; ++low) {
    for (std::size_t high = std::max<std::size_t>(low + 1, 3); high < kModules; ++high) {
      text += concat("  - {name: m", low, "-below-m", high, ", forbid: {from: m", low, ", to: m",
                     high, "}}\n");
    }
  }
  return text;
}

}  // namespace

void generateProject(const std::string& root, std::size_t files) {
  makeFolders(joinPath(root, "build"));
  writeFileAtomically(joinPath(root, "layerlint.yaml"), rules());
  std::ofstream database(joinPath(root, "build/compile_commands.json"));
  Generator generator(root);
  const std::size_t parts = std::max<std::size_t>(files / (kModules * (kHeaders + kSources)), 3);
  for (std::size_t part = 0; part < parts; ++part) {
    for (std::size_t module = 0; module < kModules; ++module) {
      generator.writeModule(part, module, database);
    }
  }
  database << "\n]\n";
}

}  // namespace layerlint::bench
