#include "graph/nearest_commands.h"

#include "support/paths.h"

namespace layerlint {

void NearestCommands::add(std::string_view folder, std::uint32_t command) {
  if (!isWithin(folder, root_)) return;
  for (std::size_t depth = 0;; folder = parentPath(folder), ++depth) {
    Folder& entry = folders_[folder];
    entry.path = folder;
    entry.commands.push_back(command);
    if (depth < entry.leastDepth) {
      entry.shallowest = command;
      entry.leastDepth = depth;
    }
    if (folder.size() <= root_.size()) return;
  }
}

const NearestCommands::Folder* NearestCommands::find(std::string_view file) const {
  for (std::string_view folder = parentPath(file);; folder = parentPath(folder)) {
    if (const auto found = folders_.find(folder); found != folders_.end()) return &found->second;
    if (folder.size() <= root_.size()) return nullptr;
  }
}

}  // namespace layerlint
