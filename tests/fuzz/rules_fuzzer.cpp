// Any text is a rules file or an Error with a place, and any rules file can be checked.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "check/run_checks.h"
#include "config/rules.h"
#include "support/error.h"

namespace {

using namespace layerlint;

Graph smallTangle() {
  Graph graph;
  graph.root = "/fuzz";
  for (const std::string name : {"src/a/x.h", "src/a/detail/y.h", "src/b/z.cpp", "include/api.h"}) {
    graph.addFile({.name = name, .path = "/fuzz/" + name});
  }
  graph.missingFile("boost/any.hpp");
  for (FileId from = 0; from < 4; ++from) {
    graph.addInclude({.from = from, .to = (from + 1) % 4, .status = EdgeStatus::Inferred});
    graph.addInclude({.from = from, .to = (from + 3) % 5, .status = EdgeStatus::Inactive});
  }
  return graph;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Graph graph = smallTangle();
  const std::string path = "/fuzz/layerlint.yaml";
  try {
    const Rules rules = loadRules(path, {{path, {reinterpret_cast<const char*>(data), size}}});
    runChecks(graph, rules, {}, false);
  } catch (const Error& error) {
    for (const Diagnostic& problem : error.problems()) {
      if (problem.location.path == path && problem.location.position.line == 0) std::abort();
    }
  }
  return 0;
}
