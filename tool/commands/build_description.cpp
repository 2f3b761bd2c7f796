#include "commands/build_description.h"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "commands/compilers/compiler_names.h"
#include "commands/database/database.h"
#include "commands/database/shell_line.h"
#include "commands/options/command_parser.h"
#include "commands/options/precompiled_headers.h"
#include "commands/options/vendor_options.h"
#include "commands/words.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;

std::optional<std::string> readInput(BuildInput& input, std::size_t limit, std::string* reason) {
  std::optional<std::string> contents = tryReadWatchedFile(input.path, limit, input.stamp, reason);
  input.hash = contents ? hashOf(*contents) : 0;
  return contents;
}

/// Fills `outputs`, and returns the invocation without its per-file names. Most commands of a
/// target give the same key, so their flags are parsed once.
std::string takeOutputs(const CompilerInvocation& invocation, CommandOutputs& outputs) {
  const Arguments& words = invocation.arguments;
  std::string key = toBytes(invocation.folder, std::string(extensionOf(invocation.source)),
                            invocation.environment);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (word.starts_with("-I") || word.starts_with("-D")) {  // Most arguments.
      (key += '\0') += word;
    } else if (isOneOf(word, {"-o", "-MF", "-MT", "-MQ"}) && at > 0 && at + 1 < words.size() &&
               !words[at - 1].starts_with("-X")) {
      ++at;
      if (word == "-o") outputs.object = words[at];
      if (word == "-MF") outputs.dependencyFile = words[at];
    } else if (startsWithOneOf(word, {"/Fo", "-Fo"}) && word.ends_with(".obj")) {
      outputs.object = word.substr(3);
    } else if (word.starts_with("--output_file=")) {
      outputs.object = word.substr(word.find('=') + 1);
    } else if (!startsWithOneOf(word, {"-fmodule-mapper=", "-frandom-seed="})) {
      if (startsWithOneOf(word, {"-Wp,-MD,", "-Wp,-MMD,"})) {
        outputs.dependencyFile = word.substr(word.rfind(',') + 1);
      }
      if (word.starts_with("-f") && word.find('=') != word.npos) {
        outputs.optionValues.emplace_back(word.substr(word.find('=') + 1));
      }
      if (word == "-MMD" || word.starts_with("-Wp,-MMD,")) outputs.omitsSystemHeaders = true;
      (key += '\0') += word;
    }
  }
  return key;
}

/// Whether the command compiles a header unit that it names as an include would, such as `vector`.
/// The scan of each importer covers that header.
bool isForSearchedHeaderUnit(const CompilerInvocation& invocation) {
  const auto asksForSearch = [](std::string_view word) {
    return word.ends_with("c++-system-header") || word.ends_with("c++-user-header") ||
           isOneOf(word, {"-fmodule-header=system", "-fmodule-header=user"});
  };
  return !isSourcePath(invocation.source) &&
         std::ranges::any_of(invocation.arguments, asksForSearch);
}

class BuildReader {
 public:
  explicit BuildReader(std::vector<CommandOutputs>* outputs) : outputs_(outputs) {}

  BuildDescription describe(const std::vector<std::string>& databases) {
    build_.databases = databases;
    build_.environment = includePathVariables();
    for (; configuration_ < databases.size(); ++configuration_) {
      const std::string& path = databases[configuration_];
      std::string reason;
      auto contents =
          readInput(build_.inputs.emplace_back(BuildInput{path}), kLargestDatabase, &reason);
      if (!contents) {
        throw Error(concat("cannot read the compilation database '", path, "': ", reason,
                           "; configure the build again to rewrite it"));
      }
      const std::size_t first = build_.commands.size();
      parseDatabase(path, std::move(*contents), [&](const DatabaseEntry& entry) { take(entry); });
      addDeferredInvocations(first);
    }
    for (CompileFlags& flags : build_.flagSets) precompiled_.replaceIn(flags);
    return std::move(build_);
  }

 private:
  void take(const DatabaseEntry& entry) {
    std::optional<CompilerInvocation> invocation = compilerInvocationOf(entry);
    if (!invocation) {
      if (isSourcePath(entry.file) && !entry.arguments.empty()) {
        build_.otherPrograms.push_back(entry.arguments[0]);
      }
    } else if (isForSearchedHeaderUnit(*invocation)) {
      return;
    } else if (invocation->isForHeader || isCc1Invocation(*invocation)) {
      // Thousands of headers share a few commands.
      if (deferredSources_.insert(normalPath(invocation->source)).second)
        deferred_.push_back(std::move(*invocation));
    } else {
      add(std::move(*invocation));
    }
  }

  /// An entry for a header, or for a -cc1 invocation, is used only if its source has no ordinary
  /// entry.
  void addDeferredInvocations(std::size_t firstCommand) {
    for (std::size_t at = firstCommand; at < build_.commands.size() && !deferred_.empty(); ++at) {
      deferredSources_.erase(normalPath(build_.commands[at].source));
    }
    for (CompilerInvocation& invocation : std::exchange(deferred_, {})) {
      if (deferredSources_.erase(normalPath(invocation.source)) != 0) add(std::move(invocation));
    }
  }

  void add(CompilerInvocation invocation) {
    try {
      expandResponseFiles(invocation);
      CommandOutputs outputs{invocation.folder};
      const std::uint64_t key = hashOf(takeOutputs(invocation, outputs));
      if (const auto flags = flagsOf(invocation, key)) {
        precompiled_.add(invocation.source, joinPath(invocation.folder, outputs.object));
        build_.commands.push_back({std::move(invocation.source), *flags, configuration_});
        if (outputs_ != nullptr) outputs_->push_back(std::move(outputs));
      } else if (std::ranges::count(invocation.arguments, "-c") != 0) {  // The others link.
        build_.otherSources.push_back(std::move(invocation.source));
      }
    } catch (const Error& error) {
      // A link command's response file is written only while it runs.
      if (!isOneOf(extensionOf(invocation.source), {".o", ".obj", ".a", ".lib", ".so"})) {
        build_.refusals.emplace_back(invocation.source, error.what());
      }
    }
  }

  std::optional<std::uint32_t> flagsOf(const CompilerInvocation& invocation, std::uint64_t key) {
    if (const auto known = byCommand_.find(key); known != byCommand_.end()) return known->second;
    auto flags = parseCommand(invocation);
    if (!flags) return byCommand_[key] = std::nullopt;
    rejectCommandSubstitutions(invocation);
    const auto [same, isNew] =
        byFlags_.try_emplace(hashOf(toBytes(*flags)), build_.flagSets.size());
    if (isNew) build_.flagSets.push_back(std::move(*flags));
    return byCommand_[key] = same->second;
  }

  void expandResponseFiles(CompilerInvocation& invocation) {
    Arguments& arguments = invocation.arguments;
    const CompilerName compiler = parseCompilerName(arguments[0]);
    std::size_t expanded = 0;
    for (std::size_t at = 1; at < arguments.size();) {
      const auto [name, length] = responseFileAt(arguments, at, compiler.family);
      if (length == 0) {
        ++at;
        continue;
      }
      if (++expanded > kMostResponseFiles) {
        throw Error(concat("its command reads more than the limit of ", kMostResponseFiles,
                           " response files; see whether one names itself"));
      }
      const Arguments& words = responseFile(joinPath(invocation.folder, name), compiler.isMsvc());
      const auto place = arguments.begin() + static_cast<std::ptrdiff_t>(at);
      arguments.insert(arguments.erase(place, place + static_cast<std::ptrdiff_t>(length)),
                       words.begin(), words.end());
    }
  }

  const Arguments& responseFile(const std::string& path, bool isMsvc) {
    static const Arguments kNoWords;
    // CMake writes module maps during the build, and they name only compiled modules.
    if (path.ends_with(".modmap")) return kNoWords;
    if (const auto known = responseFiles_.find(path); known != responseFiles_.end()) {
      return known->second;
    }
    std::string reason;
    auto contents =
        readInput(build_.inputs.emplace_back(BuildInput{path}), kLargestResponseFile, &reason);
    if (!contents) {
      throw Error(concat("cannot read its response file '", path, "': ", reason,
                         "; configure or build the project to write it"));
    }
    const std::string text = withoutByteOrderMark(std::move(*contents));
    return responseFiles_[path] = isMsvc ? splitWindowsCommand(text) : splitCommand(text);
  }

  std::vector<CommandOutputs>* outputs_;
  BuildDescription build_;
  std::uint32_t configuration_ = 0;
  PrecompiledHeaders precompiled_;
  std::vector<CompilerInvocation> deferred_;
  std::set<std::string> deferredSources_;
  std::unordered_map<std::uint64_t, std::optional<std::uint32_t>> byCommand_;
  std::unordered_map<std::uint64_t, std::uint32_t> byFlags_;
  std::unordered_map<std::string, Arguments> responseFiles_;
};

}  // namespace

bool BuildDescription::isCurrent(bool& hasNewStamps) {
  if (environment != includePathVariables()) return false;
  for (BuildInput& input : inputs) {
    if (!input.stamp.mayHaveChanged(input.path)) continue;
    BuildInput fresh{input.path};
    readInput(fresh, kLargestDatabase, nullptr);
    if (fresh.hash != input.hash) return false;
    input = std::move(fresh);
    hasNewStamps = true;
  }
  return true;
}

BuildDescription describeBuild(const std::vector<std::string>& databases,
                               std::vector<CommandOutputs>* outputs) {
  return BuildReader(outputs).describe(databases);
}

}  // namespace layerlint
