#include "doxygen/run/batch.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "doxygen/settings.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// Doxygen takes the first #ifndef after an include for a guard, unless the header had one.
constexpr std::string_view kPlaceholder = "#pragma once\n";

/// The copy repeats the whole path, since an include's ending may match any part of it. Characters
/// that a Doxyfile or XML cannot hold are in no include either, so they are given other names.
std::string copyPathOf(std::string_view path) {
  std::string copy = "copy";
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || character == '"' || character == '\\') {
      copy += concat('%', static_cast<int>(byte), '%');
    } else {
      copy += character;
    }
  }
  return copy;
}

/// What EXTENSION_MAPPING calls the file's extension; empty if it cannot name it.
std::string mappedExtension(std::string_view path) {
  const std::size_t dot = fileName(path).rfind('.');
  if (dot == std::string_view::npos) return "no_extension";
  std::string extension = lowerCase(fileName(path).substr(dot + 1));
  if (extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-") != std::string::npos) {
    return {};
  }
  return extension;
}

class Copy {
 public:
  const std::string& path() const { return folder_.path(); }

  void addFolder(std::string_view name) {
    if (folders_.emplace(name).second) makeFolders(joinPath(path(), name));
  }

  void addFile(std::string_view name, std::string_view text) {
    addFolder(parentPath(name));
    const std::string file = joinPath(path(), name);
    if (!writeScratchFile(file, text)) {
      throw Error(concat("cannot write Doxygen's input '", file, "': ", std::strerror(errno),
                         "; set TMPDIR to a writable folder that has room"));
    }
  }

 private:
  TemporaryFolder folder_;
  std::unordered_set<std::string> folders_;
};

/// Returns the settings that name what was written.
std::string writeCopy(const std::map<SourceId, std::string_view>& texts,
                      const std::set<SourceId>& inputIds,
                      const std::set<std::uint32_t>& usedFolders, const Sources& sources,
                      Copy& copy) {
  std::vector<std::string> inputs;
  std::set<std::string> mappings;
  for (const auto& [id, text] : texts) {
    std::string path = copyPathOf(sources[id].minimized.path);
    copy.addFile(path, text);
    for (const std::string& folder : sources[id].traversedFolders)
      copy.addFolder(copyPathOf(folder));
    if (!inputIds.contains(id)) continue;
    inputs.push_back(std::move(path));
    if (const std::string extension = mappedExtension(inputs.back()); !extension.empty()) {
      mappings.insert(extension + "=C++");
    }
  }
  std::vector<std::string> includePath;
  for (const std::uint32_t folder : usedFolders) {
    includePath.push_back(copyPathOf(sources.includePath()[folder]));
    copy.addFolder(includePath.back());
  }
  return concat(listSetting("INPUT", inputs), listSetting("INCLUDE_PATH", includePath),
                listSetting("EXTENSION_MAPPING", {mappings.begin(), mappings.end()}),
                // Listing the include folders takes time, and finds nothing that is not an input.
                "INCLUDE_FILE_PATTERNS = none\nMACRO_EXPANSION = YES\n");
}

}  // namespace

std::vector<FileResult> runBatch(const Program& program, const Batch& batch, const Sources& sources,
                                 const std::vector<std::string>& predefined, Headers headers) {
  std::map<SourceId, std::string_view> texts;
  // Doxygen spends most of its time trying folders, so it gets only those in which it finds a file.
  std::set<std::uint32_t> usedFolders;
  std::set<SourceId> inputs;
  for (const auto& [id, text] : batch) {
    texts[id] = text;
    // Doxygen opens an excluded file for its macros without being told to read it on its own.
    if (headers == Headers::OnlyFound || !sources[id].isExcluded) {
      inputs.insert(id);
      inputs.insert(sources[id].candidates.begin(), sources[id].candidates.end());
    }
    usedFolders.insert(sources[id].usedFolders.begin(), sources[id].usedFolders.end());
    for (const SourceId candidate : sources[id].candidates) texts.emplace(candidate, kPlaceholder);
  }
  Copy copy;
  std::string settings =
      writeCopy(texts, inputs, usedFolders, sources, copy) + listSetting("PREDEFINED", predefined);
  // The pattern keeps the preprocessor out of headers, but not Doxygen out of the inputs named.
  if (headers == Headers::OnlyFound) settings += "EXCLUDE_PATTERNS = *\n";
  const Output output = runForIncludes(program, settings, copy.path(), copy.path());

  std::unordered_map<std::string_view, DocumentId> documentAt;
  for (DocumentId id = 0; id < output.documents.size(); ++id) {
    documentAt.emplace(pathFrom(copy.path(), output.documents[id].path), id);
  }
  std::vector<std::uint64_t> pathHashes(output.documents.size());
  for (const auto& [id, text] : texts) {
    const auto found = documentAt.find(copyPathOf(sources[id].minimized.path));
    if (found != documentAt.end()) pathHashes[found->second] = hashOf(sources.nameOf(id));
  }
  std::vector<FileResult> results;
  for (const auto& [id, text] : batch) {
    FileResult& result = results.emplace_back();
    const std::string path = copyPathOf(sources[id].minimized.path);
    const auto found = documentAt.find(path);
    result.known = found != documentAt.end() && !mappedExtension(path).empty();
    if (!result.known) continue;
    for (const DirectEdge& edge : output.documents[found->second].includes) {
      result.includes.push_back(
          {edge.spelling, edge.target == kNone ? 0 : pathHashes[edge.target]});
    }
  }
  return results;
}

}  // namespace layerlint::doxygen
