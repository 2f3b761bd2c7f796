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

std::optional<std::string> readInput(Input& input, std::size_t limit, std::string* reason) {
  std::optional<std::string> contents = tryReadWatchedFile(input.path, limit, input.stamp, reason);
  input.hash = contents ? hashOf(*contents) : 0;
  return contents;
}

/// Returns what is left of a call without the names of its own files. Most of a target's share it.
std::string takeOutputs(const CompilerCall& call, CommandOutputs& outputs) {
  const Arguments& words = call.arguments;
  std::string key = toBytes(call.folder, std::string(extensionOf(call.source)), call.environment);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (isOneOf(word, {"-o", "-MF", "-MT", "-MQ"}) && at > 0 && at + 1 < words.size() &&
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

class Describer {
 public:
  explicit Describer(std::vector<CommandOutputs>* outputs) : outputs_(outputs) {}

  BuildDescription describe(const std::vector<std::string>& databases) {
    build_.databases = databases;
    build_.environment = includePathVariables();
    for (; configuration_ < databases.size(); ++configuration_) {
      const std::string& path = databases[configuration_];
      std::string reason;
      auto contents = readInput(build_.inputs.emplace_back(Input{path}), kLargestDatabase, &reason);
      if (!contents) {
        throw Error(concat("cannot read the compilation database '", path, "': ", reason,
                           "; configure the build again to rewrite it"));
      }
      const std::size_t first = build_.commands.size();
      parseDatabase(path, std::move(*contents), [&](const DatabaseEntry& entry) { take(entry); });
      addDeferredCalls(first);
    }
    for (CompileFlags& flags : build_.flagSets) precompiled_.replaceIn(flags);
    return std::move(build_);
  }

 private:
  void take(const DatabaseEntry& entry) {
    std::optional<CompilerCall> call = compilerCallOf(entry);
    if (!call) {
      if (isSourcePath(entry.file) && !entry.arguments.empty()) {
        build_.otherPrograms.push_back(entry.arguments[0]);
      }
    } else if (call->isForHeader || isInnerCall(*call)) {
      // Thousands of headers share a few commands.
      if (deferredSources_.insert(normalPath(call->source)).second)
        deferred_.push_back(std::move(*call));
    } else {
      add(std::move(*call));
    }
  }

  /// An entry for a header, or for the compiler's inner call, only repeats its source's own.
  void addDeferredCalls(std::size_t firstCommand) {
    for (std::size_t at = firstCommand; at < build_.commands.size() && !deferred_.empty(); ++at) {
      deferredSources_.erase(normalPath(build_.commands[at].source));
    }
    for (CompilerCall& call : std::exchange(deferred_, {})) {
      if (deferredSources_.erase(normalPath(call.source)) != 0) add(std::move(call));
    }
  }

  void add(CompilerCall call) {
    try {
      expandResponseFiles(call);
      CommandOutputs outputs{call.folder};
      const std::uint64_t key = hashOf(takeOutputs(call, outputs));
      if (const auto flags = flagsOf(call, key)) {
        precompiled_.add(call.source, joinPath(call.folder, outputs.object));
        build_.commands.push_back({std::move(call.source), *flags, configuration_});
        if (outputs_ != nullptr) outputs_->push_back(std::move(outputs));
      } else if (std::ranges::count(call.arguments, "-c") != 0) {  // The others link.
        build_.otherSources.push_back(std::move(call.source));
      }
    } catch (const Error& error) {
      // A link command's response file is written only while it runs.
      if (!isOneOf(extensionOf(call.source), {".o", ".obj", ".a", ".lib", ".so"})) {
        build_.refusals.emplace_back(call.source, error.what());
      }
    }
  }

  std::optional<std::uint32_t> flagsOf(const CompilerCall& call, std::uint64_t key) {
    if (const auto known = byCommand_.find(key); known != byCommand_.end()) return known->second;
    auto flags = parseCommand(call);
    if (!flags) return byCommand_[key] = std::nullopt;
    refuseSubstitutions(call);
    const auto [same, isNew] =
        byMeaning_.try_emplace(hashOf(toBytes(*flags)), build_.flagSets.size());
    if (isNew) build_.flagSets.push_back(std::move(*flags));
    return byCommand_[key] = same->second;
  }

  void expandResponseFiles(CompilerCall& call) {
    Arguments& arguments = call.arguments;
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
      const Arguments& words = responseFile(joinPath(call.folder, name), compiler.isMsvc());
      const auto place = arguments.begin() + static_cast<std::ptrdiff_t>(at);
      arguments.insert(arguments.erase(place, place + static_cast<std::ptrdiff_t>(length)),
                       words.begin(), words.end());
    }
  }

  const Arguments& responseFile(const std::string& path, bool isMsvc) {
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
    const std::string text = withoutByteOrderMark(std::move(*contents));
    return responseFiles_[path] = isMsvc ? splitWindowsCommand(text) : splitCommand(text);
  }

  std::vector<CommandOutputs>* outputs_;
  BuildDescription build_;
  std::uint32_t configuration_ = 0;
  PrecompiledHeaders precompiled_;
  std::vector<CompilerCall> deferred_;
  std::set<std::string> deferredSources_;
  std::unordered_map<std::uint64_t, std::optional<std::uint32_t>> byCommand_;
  std::unordered_map<std::uint64_t, std::uint32_t> byMeaning_;
  std::unordered_map<std::string, Arguments> responseFiles_;
};

}  // namespace

bool BuildDescription::isCurrent(bool& isTouched) {
  if (environment != includePathVariables()) return false;
  for (Input& input : inputs) {
    if (!input.stamp.mayHaveChanged(input.path)) continue;
    Input fresh{input.path};
    readInput(fresh, kLargestDatabase, nullptr);
    if (fresh.hash != input.hash) return false;
    input = std::move(fresh);
    isTouched = true;
  }
  return true;
}

BuildDescription describeBuild(const std::vector<std::string>& databases,
                               std::vector<CommandOutputs>* outputs) {
  return Describer(outputs).describe(databases);
}

}  // namespace layerlint
