#include "scan/build/build_description.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "scan/build/command_parser.h"
#include "scan/build/compiler_names.h"
#include "scan/build/database.h"
#include "scan/build/shell_line.h"
#include "scan/limits.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Arguments = std::vector<std::string>;

std::optional<std::string> readInput(Input& input, std::size_t limit, std::string* reason) {
  const std::int64_t moment = fileClockNow();
  input.stamp = stampOf(input.path);
  std::optional<std::string> contents = tryReadFile(input.path, limit, reason);
  input.isSettled = contents ? input.stamp.isSettledAt(moment) : input.stamp == FileStamp{};
  input.hash = contents ? hashOf(*contents) : 0;
  return contents;
}

/// What is left of a command without the names of its own files. Most of a target's share it.
std::string flagsKey(const DatabaseEntry& entry) {
  std::string key = concat(entry.folder, '\0', extensionOf(entry.file));
  for (std::size_t at = 0; at < entry.arguments.size(); ++at) {
    const std::string_view argument = entry.arguments[at];
    const bool namesOutput = argument == "-o" || argument == "-MF" || argument == "-MT";
    if (namesOutput && at > 0 && !entry.arguments[at - 1].starts_with("-X")) {
      ++at;
    } else if (argument != entry.file && !argument.starts_with("-fmodule-mapper=")) {
      (key += '\0') += argument;
    }
  }
  return key;
}

class Describer {
 public:
  BuildDescription describe(const std::vector<std::string>& databases) {
    build_.databases = databases;
    for (std::uint32_t configuration = 0; configuration < databases.size(); ++configuration) {
      const std::string& path = databases[configuration];
      std::string reason;
      auto contents = readInput(build_.inputs.emplace_back(Input{path}), kLargestDatabase, &reason);
      if (!contents) {
        throw Error(concat("cannot read the compilation database '", path, "': ", reason,
                           "; configure the build again to rewrite it"));
      }
      parseDatabase(path, std::move(*contents),
                    [&](DatabaseEntry entry) { add(std::move(entry), configuration); });
    }
    return std::move(build_);
  }

 private:
  void add(DatabaseEntry entry, std::uint32_t configuration) {
    std::string source = joinPath(entry.folder, entry.file);
    try {
      reduceToCompiler(entry);
      expandResponseFiles(entry);
      if (const auto flags = flagsOf(entry)) {
        build_.commands.push_back({std::move(source), *flags, configuration});
      } else {
        build_.otherSources.push_back(std::move(source));
      }
    } catch (const Error& error) {
      build_.refusals.emplace_back(joinPath(entry.folder, entry.file), error.what());
    }
  }

  std::optional<std::uint32_t> flagsOf(DatabaseEntry& entry) {
    const std::uint64_t key = hashOf(flagsKey(entry));
    if (const auto known = byCommand_.find(key); known != byCommand_.end()) return known->second;
    // In cl's grammar "/Users/x.cpp" would be an option.
    entry.arguments.erase(
        std::remove(entry.arguments.begin() + 1, entry.arguments.end(), entry.file),
        entry.arguments.end());
    auto flags = parseCommand(std::move(entry.arguments), entry.folder, extensionOf(entry.file));
    if (!flags) return byCommand_[key] = std::nullopt;
    const auto [same, isNew] =
        byMeaning_.try_emplace(hashOf(toBytes(*flags)), build_.flagSets.size());
    if (isNew) build_.flagSets.push_back(std::move(*flags));
    return byCommand_[key] = same->second;
  }

  void expandResponseFiles(DatabaseEntry& entry) {
    Arguments& arguments = entry.arguments;
    std::size_t expanded = 0;
    for (std::size_t at = 1; at < arguments.size();) {
      const bool isNvccForm = arguments[at] == "--options-file" && at + 1 < arguments.size();
      // "@loader_path" and "@rpath" are values of linker options.
      if (!isNvccForm && (!arguments[at].starts_with('@') || arguments[at - 1] == "-Xlinker")) {
        ++at;
        continue;
      }
      if (++expanded > kMostResponseFiles) {
        throw Error(concat("its command reads more than the limit of ", kMostResponseFiles,
                           " response files; see whether one names itself"));
      }
      const Arguments& words = responseFile(
          joinPath(entry.folder, isNvccForm ? arguments[at + 1] : arguments[at].substr(1)));
      const auto place = arguments.begin() + static_cast<std::ptrdiff_t>(at);
      arguments.insert(arguments.erase(place, place + (isNvccForm ? 2 : 1)), words.begin(),
                       words.end());
    }
  }

  const Arguments& responseFile(const std::string& path) {
    static const Arguments kNoWords;
    // CMake writes these during the build, and they name only compiled modules.
    if (path.ends_with(".modmap")) return kNoWords;
    if (const auto known = responseFiles_.find(path); known != responseFiles_.end()) {
      return known->second;
    }
    std::string reason;
    auto contents =
        readInput(build_.inputs.emplace_back(Input{path}), kLargestResponseFile, &reason);
    if (!contents) {
      throw Error(concat("cannot read its response file '", path, "': ", reason,
                         "; configure or build the project to write it"));
    }
    return responseFiles_[path] = splitCommand(withoutByteOrderMark(std::move(*contents)));
  }

  BuildDescription build_;
  std::unordered_map<std::uint64_t, std::optional<std::uint32_t>> byCommand_;
  std::unordered_map<std::uint64_t, std::uint32_t> byMeaning_;
  std::unordered_map<std::string, Arguments> responseFiles_;
};

}  // namespace

bool BuildDescription::isCurrent(bool& isTouched) {
  for (Input& input : inputs) {
    if (input.isSettled && stampOf(input.path) == input.stamp) continue;
    Input fresh{input.path};
    readInput(fresh, kLargestDatabase, nullptr);
    if (fresh.hash != input.hash) return false;
    input = std::move(fresh);
    isTouched = true;
  }
  return true;
}

BuildDescription describeBuild(const std::vector<std::string>& databases) {
  return Describer().describe(databases);
}

}  // namespace layerlint::scan
