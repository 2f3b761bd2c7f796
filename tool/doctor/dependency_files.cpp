#include "doctor/dependency_files.h"

#include <algorithm>
#include <utility>

#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

template <typename Number>
Number take(std::string_view& bytes) {
  Number number = 0;
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

std::string withoutExtension(std::string_view path) {
  return std::string(path.substr(0, path.size() - extensionOf(path).size()));
}

/// The candidate paths of the dependency file, the likeliest first.
std::vector<std::string> dependencyFileCandidates(const CommandOutputs& outputs,
                                                  const std::string& object) {
  const std::string& named = outputs.dependencyFile;
  // CMake's Makefiles add -MF to the command that the database has, and Bear takes it out.
  if (named.empty()) {
    std::string_view folder = parentPath(object);
    if (fileName(folder) == ".libs") folder = parentPath(folder);  // Libtool's.
    const std::string hidden =
        joinPath(joinPath(folder, ".deps"), withoutExtension(fileName(object)));
    return {object + ".d", withoutExtension(object) + ".d", hidden + ".Po", hidden + ".Plo",
            hidden + ".d"};
  }
  // Automake renames the .Tpo file once the compiler has succeeded.
  if (!named.ends_with(".Tpo")) return {named};
  return {withoutExtension(named) + ".Po", withoutExtension(named) + ".Plo"};
}

/// CMake's Makefiles keep each target's flags in a file, which is rewritten only when they change.
std::int64_t timeOfFlagsFor(const std::string& object) {
  const std::size_t end = object.rfind(".dir/");
  return end == std::string::npos ? 0 : stampOf(object.substr(0, end) + ".dir/flags.make").modified;
}

}  // namespace

std::optional<MakeRule> parseDependencyFile(std::string_view text) {
  MakeRule rule;
  bool hasColon = false;
  std::string word;
  const auto endWord = [&] {
    if (!word.empty()) (hasColon ? rule.prerequisites : rule.targets).push_back(word);
    word.clear();
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
      at += rest[1] == '\r' ? 2 : 1;
      endWord();
    } else if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("\\:") ||
               rest.starts_with("$$")) {
      word += text[++at];
    } else if (rest[0] == ':' && !hasColon && trim(rest.substr(1, 1)).empty()) {
      endWord();
      hasColon = true;
    } else if (trim(rest.substr(0, 1)).empty()) {
      endWord();
      if (rest[0] == '\n' && hasColon) break;
    } else {
      word += rest[0];
    }
  }
  endWord();
  return hasColon ? std::optional(std::move(rule)) : std::nullopt;
}

std::optional<NinjaLog> NinjaLog::parse(std::string_view bytes) {
  constexpr std::string_view kSignature = "# ninjadeps\n";
  constexpr std::uint32_t kVersion = 4;  // Since Ninja 1.9.
  constexpr std::uint32_t kHasInputs = 1U << 31;
  if (!bytes.starts_with(kSignature) || bytes.size() < kSignature.size() + 4) return std::nullopt;
  bytes.remove_prefix(kSignature.size());
  if (take<std::uint32_t>(bytes) != kVersion) return std::nullopt;

  NinjaLog log;
  while (bytes.size() >= 4) {
    const auto header = take<std::uint32_t>(bytes);
    const std::uint32_t size = header & ~kHasInputs;
    if (size > bytes.size() || size % 4 != 0 || size < (size == header ? 8 : 12)) break;
    std::string_view record = bytes.substr(0, size);
    bytes.remove_prefix(size);
    if (size == header) {
      // A path, padded with NULs, and then the complement of its index.
      std::string_view check = record.substr(size - 4);
      if (~take<std::uint32_t>(check) != log.paths.size()) break;
      log.paths.emplace_back(record.substr(0, std::min<std::size_t>(record.find('\0'), size - 4)));
      continue;
    }
    const auto output = take<std::uint32_t>(record);
    Entry entry{take<std::int64_t>(record)};
    while (!record.empty()) entry.inputs.push_back(take<std::uint32_t>(record));
    const auto isUnknown = [&](std::uint32_t index) { return index >= log.paths.size(); };
    if (isUnknown(output) || std::ranges::any_of(entry.inputs, isUnknown)) break;
    log.entries[log.paths[output]] = std::move(entry);
  }
  return log;
}

const NinjaLog& DependencyFiles::logIn(const std::string& folder) {
  const auto [known, isNew] = logs_.try_emplace(folder);
  const std::string path = joinPath(folder, ".ninja_deps");
  if (!isNew || !isRegularFile(path)) return known->second;
  if (auto log = NinjaLog::parse(tryReadFile(path, kLargestDatabase).value_or(""))) {
    known->second = std::move(*log);
  } else {
    unreadLogs_.push_back(path);
  }
  return known->second;
}

std::optional<Dependencies> DependencyFiles::of(const std::string& source,
                                                const CommandOutputs& outputs) {
  const std::string& folder = outputs.folder;
  const std::string object =
      outputs.object.empty() ? withoutExtension(fileName(source)) + ".o" : outputs.object;
  const FileStamp built = stampOf(joinPath(folder, object));
  if (built.type != FileType::Regular) return std::nullopt;

  Dependencies found;
  const NinjaLog& log = logIn(folder);
  if (const auto entry = log.entries.find(normalPath(object)); entry != log.entries.end()) {
    for (const std::uint32_t input : entry->second.inputs) {
      found.files.push_back(joinPath(folder, log.paths[input]));
    }
    found.builtAt = entry->second.builtAt;
    found.configuredAt = stampOf(joinPath(folder, "build.ninja")).modified;
    return found;
  }
  for (const std::string& candidate : dependencyFileCandidates(outputs, object)) {
    const std::string path = joinPath(folder, candidate);
    const auto rule = parseDependencyFile(tryReadFile(path, kLargestResponseFile).value_or(""));
    // Several commands may have written to one place.
    const auto isObject = [&](const std::string& target) {
      return fileName(target) == fileName(object) || target.ends_with(".lo");
    };
    const auto isSource = [&](const std::string& name) {
      return fileName(name) == fileName(source);
    };
    if (!rule || std::ranges::none_of(rule->prerequisites, isSource) ||
        (outputs.dependencyFile.empty() && std::ranges::none_of(rule->targets, isObject))) {
      continue;
    }
    for (const std::string& name : rule->prerequisites)
      found.files.push_back(joinPath(folder, name));
    found.builtAt = std::min(built.modified, stampOf(path).modified);
    found.configuredAt = timeOfFlagsFor(joinPath(folder, object));
    return found;
  }
  return std::nullopt;
}

}  // namespace layerlint
