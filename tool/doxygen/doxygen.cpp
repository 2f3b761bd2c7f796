#include <algorithm>
#include <iterator>

#include "doxygen/doxygen.h"
#include "doxygen/doxygen_graph.h"
#include "doxygen/read/output_files.h"
#include "doxygen/run/own_run.h"
#include "doxygen/run/user_doxyfile.h"
#include "support/paths.h"

namespace layerlint::doxygen {

std::shared_ptr<const DoxygenGraph> loadGraph(const Request& request,
                                              const ProjectSnapshot& snapshot, Monitor& monitor) {
  auto doxygenGraph = std::make_shared<DoxygenGraph>();
  if (request.paths.empty()) doxygenGraph->outputs.push_back(runOnCopy(request, snapshot, monitor));
  for (const std::string& given : request.paths) {
    const std::string path = resolvedPath(given);
    if (isDoxyfile(path)) {
      doxygenGraph->outputs.push_back(
          runUserDoxyfile(path, snapshot.root, request.timeoutSeconds, monitor));
    } else {
      const Monitor::Step step(monitor, "read Doxygen's output");
      std::ranges::move(readOutputs(path), std::back_inserter(doxygenGraph->outputs));
    }
  }
  return doxygenGraph;
}

}  // namespace layerlint::doxygen
