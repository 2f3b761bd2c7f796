// Times layerlint beside clang-scan-deps and Doxygen. docs/performance.md explains the rows.

#include <algorithm>
#include <cstdio>
#include <map>

#include "bench/compilers.h"
#include "bench/diff_bench.h"
#include "bench/editor_bench.h"
#include "bench/generated_project.h"
#include "bench/growth_bench.h"
#include "bench/measure.h"
#include "bench/modules_bench.h"
#include "bench/parts_bench.h"
#include "bench/report_bench.h"
#include "bench/symbols_bench.h"
#include "support/error.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

using Arguments = std::vector<std::string>;
constexpr std::size_t kLargest = 2048 * kMebibyte;
constexpr std::string_view kUsage =
    "usage: ./dev bench [BUILD [--root DIR] [--rules FILE]] [--compilers | --diff | --symbols] | "
    "--scale [FILES] | --modules | --report | --parts | --shapes [NAME...]";

/// A project that may be edited, with its database in `build`.
struct Bench {
  std::string program;
  std::string root;
  std::string build;
  std::string rules;
  std::string scratch;

  Arguments options() const {
    return {"--root", root, "--rules", rules, "-p", build, "--cache-dir", scratch + "/cache"};
  }

  Arguments layerlint(const Arguments& extra) const {
    Arguments command = options();
    command.insert(command.begin(), program);
    command.insert(command.end(), extra.begin(), extra.end());
    return command;
  }

  Arguments peer() const {
    return {"clang-scan-deps-19",
            "-j",
            std::to_string(availableCores()),
            "-compilation-database",
            build + "/compile_commands.json",
            "-o",
            scratch + "/deps"};
  }
};

std::string sourceFolderOf(const std::string& build) {
  constexpr std::string_view kKey = "CMAKE_HOME_DIRECTORY:INTERNAL=";
  const std::string cache = tryReadFile(build + "/CMakeCache.txt", kLargest).value_or("");
  for (const std::string_view line : split(cache, '\n')) {
    if (line.starts_with(kKey)) return std::string(line.substr(kKey.size()));
  }
  return build.ends_with("/build") ? std::string(parentPath(build)) : build;
}

/// The benchmark edits a header, so it works on a copy.
void copyProject(const std::string& root, const std::string& build, Bench& bench) {
  race({{{"cp", "-a", root, bench.root}}}, "/", 1);
  std::string database = readFile(build + "/compile_commands.json", "the database", kLargest);
  std::string moved;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = database.find(root, at)) != std::string::npos; at += root.size()) {
    if (std::string_view("/\" \\").find(database[at + root.size()]) == std::string_view::npos)
      continue;
    moved += database.substr(copied, at - copied) + bench.root;
    copied = at + root.size();
  }
  bench.build = isWithin(build, root) && build != root ? joinPath(bench.root, pathFrom(root, build))
                                                       : bench.scratch + "/build";
  makeFolders(bench.build);
  writeFileAtomically(bench.build + "/compile_commands.json", moved + database.substr(copied));
}

/// Of the headers that include no project file, the one that the median number of commands read.
std::string leafHeader(const Bench& bench) {
  std::map<std::string, std::size_t> readers;
  const std::string dependencies = readFile(bench.scratch + "/deps", "the peer's output", kLargest);
  for (const std::string_view word : split(dependencies, ' ')) {
    if (isWithin(word, bench.root) && isHeaderPath(trim(word))) ++readers[normalPath(trim(word))];
  }
  std::vector<std::pair<std::size_t, std::string>> leaves;
  for (const auto& [path, count] : readers) {
    const std::string text = tryReadFile(path, kLargest).value_or("#include \"");
    if (std::ranges::none_of(split(text, '\n'), [](std::string_view line) {
          return line.starts_with("#include") &&
                 line.find_first_of("\"/") != std::string_view::npos;
        })) {
      leaves.emplace_back(count, path);
    }
  }
  if (leaves.empty()) throw Error("the project has no leaf header to edit");
  std::ranges::sort(leaves);
  const auto& [count, path] = leaves[leaves.size() / 2];
  std::printf("The leaf header is %s, read by %s.\n",
              std::string(pathFrom(bench.root, path)).c_str(), counted(count, "command").c_str());
  return path;
}

/// Returns the peer's time.
double measureScan(const Bench& bench) {
  const auto cold =
      race({{bench.layerlint({"--doxygen", "off", "--no-cache", "--stats"})}, {bench.peer()}},
           bench.root, 3);
  for (const std::string_view line : split(cold[0].errors, '\n')) {
    if (line.find("stats:") == line.npos || line.find("plain preprocessor") != line.npos) {
      std::printf("%s\n", std::string(line).c_str());
    }
  }
  printRow("cold scan and check", cold[0].seconds * 1e3, cold[1].seconds * 1e3, "ms", 10);
  printRow("peak memory, cold scan", cold[0].megabytes, cold[1].megabytes, "MB", 1, true);
  return cold[1].seconds;
}

void measureDoxygen(const Bench& bench, double peer) {
  writeFileAtomically(
      bench.scratch + "/Doxyfile",
      concat("INPUT = .\nRECURSIVE = YES\nGENERATE_XML = YES\nGENERATE_HTML = NO\n"
             "GENERATE_LATEX = NO\nQUIET = YES\nWARN_LOGFILE = /dev/null\n"
             "FILE_PATTERNS = *.c *.cc *.cpp *.cxx *.h *.hh *.hpp *.hxx *.inl *.ipp\n"
             "OUTPUT_DIRECTORY = \"",
             bench.scratch, "\"\n"));
  const Figure own = race({{bench.layerlint({"--no-cache"})}}, bench.root, 3)[0];
  // With its default settings Doxygen can take many minutes on a dense graph.
  const Figure doxygen =
      race({{{"doxygen", bench.scratch + "/Doxyfile"}, {}, 25}}, bench.root, 1)[0];
  printRow("cold, Doxygen on (beside Doxygen, then peer)", own.seconds * 1e3,
           (doxygen.seconds + peer) * 1e3, "ms", 3);
  if (doxygen.wasStopped) {
    std::printf("Doxygen was stopped unfinished, so that ratio is a lower bound.\n");
    return;
  }
  const Figure reading =
      race({{bench.layerlint({"--no-cache", "--no-scan", "--doxygen", bench.scratch + "/xml"})}},
           bench.root, 3)[0];
  printRow("reading Doxygen's XML (beside writing it)", reading.seconds * 1e3,
           doxygen.seconds * 1e3, "ms", 4);
  printRow("peak memory, reading the XML", reading.megabytes, 100, "MB", 1, true);
}

void measureWarm(const Bench& bench, double peer, const std::string& leaf) {
  const std::string original = readFile(leaf, "the header", kLargest);
  int edits = 0;
  const auto row = [&](const char* what, const Arguments& extra, double target, const char* line) {
    race({{bench.layerlint({})}}, bench.root, 3);
    const auto edit = [&] {
      if (line != nullptr) writeFileAtomically(leaf, concat(line, ++edits, '\n', original));
    };
    const Figure own = race({{bench.layerlint(extra), edit}}, bench.root, 11)[0];
    printRow(what, own.seconds * 1e3, peer * 1e3, "ms", target);
    writeFileAtomically(leaf, original);
  };
  row("nothing changed, given one file", {leaf}, 15, nullptr);
  row("code in a leaf header edited, Doxygen on", {}, 8, "// ");
  row("a directive in it edited, Doxygen on", {}, 8, "#define EDIT ");
}

/// The middle one by name.
std::string someSource(const Bench& bench) {
  std::vector<std::string> sources;
  const std::string dependencies = readFile(bench.scratch + "/deps", "the peer's output", kLargest);
  for (const std::string_view word : split(dependencies, ' ')) {
    if (isWithin(word, bench.root) && isSourcePath(trim(word))) sources.emplace_back(trim(word));
  }
  std::ranges::sort(sources);
  return sources.at(sources.size() / 2);
}

/// The rows that each compiler must meet. Returns the peer's time.
double measureCompiler(const Bench& bench) {
  const double peer = measureScan(bench);
  race({{bench.layerlint({})}}, bench.root, 3);
  printRow("nothing changed, Doxygen on",
           race({{bench.layerlint({})}}, bench.root, 11)[0].seconds * 1e3, peer * 1e3, "ms", 80);
  const EditorFigures typing =
      measureEditor(bench.program, bench.options(), bench.root, someSource(bench), 100);
  printRow("an include typed into a source", typing.medianEditSeconds * 1e3, peer * 1e3, "ms", 80);
  return peer;
}

/// Leaves the database as the first compiler has it, and returns the peer's time for that.
double measureCompilers(const Bench& bench) {
  const std::string database = bench.build + "/compile_commands.json";
  std::vector<std::string> versions;
  for (const CompilerChoice& choice : compilerChoices())
    versions.push_back(databaseWith(choice, database));
  double peer = 0;
  for (std::size_t index = versions.size(); index-- > 0;) {
    std::printf("With %s:\n", compilerChoices()[index].name);
    writeFileAtomically(database, versions[index]);
    peer = measureCompiler(bench);
  }
  return peer;
}

void measureTyping(const Bench& bench, double peer, const std::string& leaf) {
  const std::string source = someSource(bench);
  const auto type = [&](const std::string& file, unsigned edits) {
    return measureEditor(bench.program, bench.options(), bench.root, file, edits);
  };
  printRow("an include typed into the leaf header", type(leaf, 40).medianEditSeconds * 1e3,
           peer * 1e3, "ms", 20);
  const EditorFigures marathon = type(source, 10'000);
  printRow("server memory, 10,000 edits beside 1,000", marathon.lateBytes / 1e6,
           marathon.earlyBytes / 1e6, "MB", 1.2, true);
}

/// The milliseconds of the --stats lines whose name starts so.
double statistic(const Figure& figure, std::string_view name) {
  double total = 0;
  for (const std::string_view line : split(figure.errors, '\n')) {
    if (line.find(concat(" ms  ", name)) == std::string_view::npos) continue;
    total += std::stod(std::string(line.substr(line.find("stats:") + 6)));
  }
  return total;
}

void measureScale(const Bench& large, std::size_t files) {
  Bench small = large;
  small.root += "-small";
  small.build = small.root + "/build";
  small.rules = small.root + "/layerlint.yaml";
  generateProject(small.root, files / 10);
  generateProject(large.root, files);
  const Arguments cold = {"--doxygen", "off", "--no-cache", "--stats"};
  const auto figures = race({{large.layerlint(cold)}, {small.layerlint(cold)}}, "/", 3);
  std::printf("%s", figures[0].errors.c_str());
  printRow("ten times the project: time", figures[0].seconds * 1e3, figures[1].seconds * 1e3, "ms",
           12, true);
  printRow("ten times the project: memory", figures[0].megabytes, figures[1].megabytes, "MB", 12,
           true);
  printRow("peak memory, --doxygen off", figures[0].megabytes, 2000, "MB", 1, true);
  printRow("50 rules (beside the scan)", statistic(figures[0], "checking"),
           statistic(figures[0], "scan:"), "ms", 1);
  const Figure documented = race({{large.layerlint({})}}, "/", 1)[0];
  printRow("cold, Doxygen on (beside off): time", documented.seconds * 1e3,
           figures[0].seconds * 1e3, "ms", 0, true);
  printRow("the same: largest process", documented.megabytes, figures[0].megabytes, "MB", 0, true);
  printRow("nothing changed, Doxygen on (beside cold)",
           race({{large.layerlint({})}}, "/", 3)[0].seconds * 1e3, documented.seconds * 1e3, "ms",
           0);
  measureDiffMemory(large.layerlint({}), large.root);
}

/// Takes `--name VALUE` out of the arguments.
std::string takeOption(Arguments& arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments, name);
  if (found == arguments.end() || found + 1 == arguments.end()) return {};
  std::string value = resolvedPath(found[1]);
  arguments.erase(found, found + 2);
  return value;
}

void run(Arguments arguments) {
  const TemporaryFolder scratch;
  const std::string root = scratch.path() + "/project";
  Bench bench{resolvedPath(arguments.at(0)), root, root + "/build", root + "/layerlint.yaml",
              scratch.path()};
  const std::string givenRoot = takeOption(arguments, "--root");
  const std::string givenRules = takeOption(arguments, "--rules");
  const bool isOnlyCompilers = std::erase(arguments, "--compilers") != 0;
  const bool isOnlyDiff = std::erase(arguments, "--diff") != 0;
  const bool isOnlySymbols = std::erase(arguments, "--symbols") != 0;
  if (arguments.size() > 1 && arguments[1] == "--shapes") {
    return measureGrowth(bench.program, {arguments.begin() + 2, arguments.end()});
  }
  if (arguments.size() == 2 && arguments[1] == "--modules") return measureModules(bench.program);
  if (arguments.size() == 2 && arguments[1] == "--parts") return measureParts(bench.program);
  if (arguments.size() == 2 && arguments[1] == "--report") return measureReport(bench.program);
  if (arguments.size() > 1 && arguments[1] == "--scale") {
    measureGrowth(bench.program, {});
    return measureScale(bench, arguments.size() > 2 ? std::stoul(arguments[2]) : 100'000);
  }
  if (arguments.size() > 2 || arguments.back().starts_with('-')) throw Error(std::string(kUsage));
  if (arguments.size() == 1) {
    generateProject(bench.root, 2000);
  } else {
    const std::string build = resolvedPath(arguments[1]);
    copyProject(givenRoot.empty() ? sourceFolderOf(build) : givenRoot, build, bench);
    if (!givenRules.empty()) bench.rules = givenRules;
    if (!isRegularFile(bench.rules)) writeFileAtomically(bench.rules, "version: 1\n");
  }
  if (isOnlySymbols) {
    return measureSymbols({bench.program}, bench.root, bench.build, bench.rules, bench.scratch);
  }
  if (isOnlyDiff) return measureDiff(bench.layerlint({}), bench.root);
  const double peer = measureCompilers(bench);
  if (isOnlyCompilers) return;
  measureDoxygen(bench, peer);
  const std::string leaf = leafHeader(bench);
  measureWarm(bench, peer, leaf);
  measureTyping(bench, peer, leaf);
  measureDiff(bench.layerlint({}), bench.root);
  if (arguments.size() == 1) measureModules(bench.program);
}

}  // namespace
}  // namespace layerlint::bench

/// The first argument is the layerlint to measure.
int main(int argc, char** argv) {
  layerlint::cleanUpOnInterrupt();
  try {
    layerlint::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "bench: %s\n", failure.what());
    return 2;
  }
}
