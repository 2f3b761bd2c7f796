#include "support/project.h"

#include <filesystem>
#include <stdexcept>

#include "support/paths.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

std::string jsonString(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + '"';
}

}  // namespace

Project::Project(const Files& files, std::string_view folderName)
    : root_(joinPath(folder_.path(), folderName)) {
  makeFolders(root_);
  for (const auto& [name, contents] : files) write(name, contents);
}

std::string Project::path(std::string_view name) const {
  return normalPath(joinPath(root_, name));
}

void Project::write(std::string_view name, std::string_view contents) const {
  makeFolders(std::string(parentPath(path(name))));
  writeFileAtomically(path(name), contents);
}

std::string Project::read(std::string_view name) const {
  return readFile(path(name), "the test's file", 1024 * kMebibyte);
}

void Project::remove(std::string_view name) const {
  std::filesystem::remove_all(path(name));
}

void Project::compile(std::string_view source, std::string_view flags, std::string_view build) {
  addCommand(source, concat("g++ ", flags, " -c \"", source, '"'), build);
}

void Project::addCommand(std::string_view source, std::string_view command,
                         std::string_view build) {
  commands_.emplace_back(
      build, concat("{\"directory\": ", jsonString(root_), ", \"file\": ", jsonString(source),
                    ", \"command\": ", jsonString(command), '}'));
  std::vector<std::string> entries;
  for (const auto& [folder, entry] : commands_) {
    if (folder == build) entries.push_back(entry);
  }
  write(joinPath(build, "compile_commands.json"), concat("[\n", join(entries, ",\n"), "\n]\n"));
}

ProcessResult Project::run(const Arguments& arguments) const {
  Arguments command = {buildPath("bin/layerlint")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return runProcess({.arguments = command, .folder = root_, .timeoutSeconds = 600});
}

ProcessResult Project::scan(Arguments arguments) const {
  arguments.insert(arguments.end(), {"--doxygen", "off"});
  return run(arguments);
}

ProcessResult Project::tool(const Arguments& arguments) const {
  ProcessResult result = runProcess({.arguments = arguments, .folder = root_});
  if (!result.failure.empty()) {
    throw std::runtime_error(
        concat(join(arguments, " "), ' ', result.failure, '\n', result.output, result.errors));
  }
  return result;
}

}  // namespace layerlint::test
