#include "commands/options/precompiled_headers.h"

#include <algorithm>

#include "support/paths.h"

namespace layerlint {

void PrecompiledHeaders::add(const std::string& source, const std::string& output) {
  // CMake precompiles an empty source, with the header forced.
  if (isSourcePath(source)) return;
  // GCC also takes a folder of that name, with a file for each language, as qmake writes it.
  for (const std::string_view path : {std::string_view(output), parentPath(output)}) {
    if (path.ends_with(".gch") || path.ends_with(".pch"))
      headers_.emplace(normalPath(path), source);
  }
}

const std::string* PrecompiledHeaders::headerOf(const std::string& output) const {
  const auto found = headers_.find(normalPath(output));
  return found != headers_.end() ? &found->second : nullptr;
}

void PrecompiledHeaders::replaceIn(CompileFlags& flags) const {
  // Meson forces a bare name, which GCC finds only as NAME.gch in one of the include folders.
  for (std::string& name : flags.forcedIncludes) {
    for (std::size_t at = 0; at <= flags.folders.size() && !headers_.empty(); ++at) {
      const std::string path =
          joinPath(at == 0 ? flags.workingFolder : flags.folders[at - 1].path, name);
      const std::string* header = headerOf(path + ".gch");
      if (header == nullptr) header = headerOf(path + ".pch");
      if (header == nullptr) continue;
      name = *header;
      break;
    }
  }
  const std::string& output = flags.precompiledHeader;
  if (output.empty()) return;
  const std::string* known = headerOf(output);
  const std::string header =
      known != nullptr ? *known : output.substr(0, output.size() - extensionOf(output).size());
  std::erase_if(flags.forcedIncludes, [&](const std::string& name) {
    return normalPath(joinPath(flags.workingFolder, name)) == normalPath(header);
  });
  flags.forcedIncludes.insert(flags.forcedIncludes.begin(), header);
  if (flags.workingFolder.empty()) flags.workingFolder = parentPath(output);
}

}  // namespace layerlint
