#include "doxygen/run/program.h"

#include <algorithm>
#include <utility>

#include "doxygen/read/xml_reader.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

// With its files hidden, Doxygen does not repeat the transitive graph in each file's XML.
constexpr std::string_view kIncludesOnly = R"doxyfile(
OUTPUT_DIRECTORY = "$(LAYERLINT_SCRATCH)"
GENERATE_XML = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
XML_PROGRAMLISTING = NO
SHOW_FILES = NO
VERBATIM_HEADERS = NO
HAVE_DOT = NO
MARKDOWN_SUPPORT = NO
CASE_SENSE_NAMES = YES
QUIET = YES
WARNINGS = NO
WARN_IF_UNDOCUMENTED = NO
WARN_IF_DOC_ERROR = NO
)doxyfile";

std::string outputTail(const ProcessResult& result) {
  constexpr std::size_t kShown = 600;
  const std::string_view output = trim(result.errors.empty() ? result.output : result.errors);
  if (output.empty()) return {};
  return concat(": ", output.substr(output.size() - std::min(output.size(), kShown)));
}

[[noreturn]] void fail(std::string_view program, std::string_view what,
                       const ProcessResult& result) {
  throw Error(concat("Doxygen ('", program, "') ", what, outputTail(result),
                     "; mend that, or pass --doxygen off to check without it"));
}

ProcessResult runToCompletion(const Program& program, ProcessRequest request) {
  constexpr unsigned kSecondsBetweenNotes = 30;
  const unsigned limit = program.timeoutSeconds;
  const unsigned pause =
      limit == 0 ? kSecondsBetweenNotes : std::clamp(limit / 2, 1U, kSecondsBetweenNotes);
  request.arguments.insert(request.arguments.begin(), program.path);
  request.environment.emplace_back("LAYERLINT_NOTHING");
  request.timeoutSeconds = limit;
  request.diesWithParent = true;
  request.onEachSecond = [&](unsigned seconds) {
    if (seconds % pause != 0) return;
    program.monitor.note(concat("Doxygen is still running after ", counted(seconds, "second"),
                                limit == 0 ? "" : concat(", and is stopped after ", limit),
                                "; --doxygen off checks without it"));
  };
  ProcessResult result = runProcess(request);
  if (result.timedOut) {
    throw Error(concat("Doxygen ('", program.path, "') ", result.failure, outputTail(result),
                       "; raise --doxygen-timeout, or pass --doxygen off to check without it"));
  }
  if (!result.failure.empty()) fail(program.path, result.failure, result);
  return result;
}

}  // namespace

Program findProgram(unsigned timeoutSeconds, Monitor& monitor) {
  if (auto path = findOnPath("doxygen")) return {std::move(*path), timeoutSeconds, monitor};
  throw Error(
      "Doxygen is not installed: there is no 'doxygen' on PATH; install it (apt install doxygen, "
      "brew install doxygen) or pass --doxygen off");
}

std::string runProgram(const Program& program, std::vector<std::string> arguments,
                       const std::string& folder, std::string input) {
  return runToCompletion(program, {std::move(arguments), folder, std::move(input)}).output;
}

Output runForIncludes(const Program& program, std::string_view settings, const std::string& folder,
                      const std::string& scratch) {
  const std::string doxyfile = joinPath(scratch, "Doxyfile");
  writeFileAtomically(doxyfile, concat(settings, kIncludesOnly));
  const ProcessResult result =
      runToCompletion(program, {.arguments = {doxyfile},
                                .folder = folder,
                                .environment = {concat("LAYERLINT_SCRATCH=", scratch)}});
  const std::string index = joinPath(scratch, "xml/index.xml");
  if (!isRegularFile(index)) fail(program.path, "wrote no XML", result);
  OutputBuilder builder;
  readXmlIndex(index, builder);
  return builder.finish();
}

}  // namespace layerlint::doxygen
