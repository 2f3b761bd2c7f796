#include <algorithm>
#include <iterator>

#include "doxygen/read/output_files.h"
#include "doxygen/run/own_run.h"
#include "doxygen/run/user_doxyfile.h"
#include "doxygen/testimony.h"
#include "doxygen/witness.h"
#include "support/paths.h"

namespace layerlint::doxygen {

std::shared_ptr<const Testimony> consult(const Request& request, const Survey& survey,
                                         Monitor& monitor) {
  auto testimony = std::make_shared<Testimony>();
  if (request.paths.empty()) testimony->outputs.push_back(runOnCopy(request, survey, monitor));
  for (const std::string& given : request.paths) {
    const std::string path = resolvedPath(given);
    if (isDoxyfile(path)) {
      testimony->outputs.push_back(
          runUserDoxyfile(path, survey.root, request.timeoutSeconds, monitor));
    } else {
      const Monitor::Step step(monitor, "read Doxygen's output");
      std::ranges::move(readOutputs(path), std::back_inserter(testimony->outputs));
    }
  }
  return testimony;
}

}  // namespace layerlint::doxygen
