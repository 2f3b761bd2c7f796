#include "support/cmake_project.h"

#include <stdexcept>

#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {

void CMakeProject::describe(std::string_view body, std::string_view languages) const {
  write("CMakeLists.txt", concat("cmake_minimum_required(VERSION 3.16)\nproject(p ", languages,
                                 ")\nfind_package(layerlint REQUIRED)\n", body, '\n'));
}

ProcessResult CMakeProject::tryConfigure(const Arguments& extra,
                                         const std::string& generator) const {
  Arguments command = {"cmake",
                       "-B",
                       "build",
                       "-G",
                       generator,
                       "-Werror=dev",
                       "-DCMAKE_PREFIX_PATH=" + buildPath("")};
  command.insert(command.end(), extra.begin(), extra.end());
  return runProcess(
      {.arguments = command, .folder = root(), .environment = {"CMAKE_EXPORT_COMPILE_COMMANDS"}});
}

void CMakeProject::configure(const Arguments& extra, const std::string& generator) const {
  const ProcessResult result = tryConfigure(extra, generator);
  if (result.exitCode != 0) throw std::runtime_error(result.output + result.errors);
}

ProcessResult CMakeProject::build(const std::string& target) const {
  ProcessResult result = runProcess(
      {.arguments = {"cmake", "--build", "build", "--target", target}, .folder = root()});
  result.output += result.errors;
  return result;
}

std::string CMakeProject::diagnosticsIn(const ProcessResult& result) const {
  std::string lines;
  for (const std::string_view line : split(result.output, '\n')) {
    if (line.starts_with(root() + '/')) lines += concat(line.substr(root().size() + 1), '\n');
  }
  return lines;
}

}  // namespace layerlint::test
