#include "graph/chains/module_paths.h"

#include <algorithm>

namespace layerlint {
namespace {

/// A module's translation unit: that of a command, or for an uncompiled module, one with the flags
/// of a nearby command, if there is any.
struct ModuleReader {
  CommandId command = kNone;
  bool isBorrowed = false;

  bool takes(TranslationUnitView& view, IncludeId id) const {
    const Include& hop = view.graph().include(id);
    if (command == kNone || !hop.seenByCompiler()) return isActive(hop);
    return isBorrowed ? view.wouldTake(command, id) : hop.isTakenBy(command);
  }

  bool couldTake(TranslationUnitView& view, IncludeId id) const {
    const bool varies = dependsOnCommand(view.graph().include(id)) || view.isAmbiguous(id);
    return command == kNone || !varies || view.couldTake(command, id);
  }
};

std::vector<ModuleReader> readersOfModule(TranslationUnitView& view, FileId file,
                                          CommandId importer) {
  std::vector<ModuleReader> readers;
  for (const CommandId command : view.commandsOfModule(file, importer))
    readers.push_back({command});
  if (!readers.empty()) return readers;
  const std::span<const CommandId> near = view.commandsNear(file);
  return {{near.empty() ? kNone : near.front(), true}};
}

}  // namespace

// Each translation unit gets its own copy of the nodes that it reads, and the copies are joined at
// the modules' files and at the ends. One table then has the paths from all modules.
ModulePaths::ModulePaths(TranslationUnitView& view, const Digraph& hops,
                         std::span<const FileId> files, std::span<const std::uint32_t> ends,
                         CommandId importer, bool activeOnly) {
  const Graph& graph = view.graph();
  auto size = static_cast<std::uint32_t>(files.size());
  std::vector<Arc> arcs;
  std::vector<std::uint32_t> copyOf(files.size(), kNone);
  std::vector<std::uint32_t> queue;
  const auto addCopy = [&](std::uint32_t start, const ModuleReader& reader) {
    queue.assign(1, start);
    copyOf[start] = start;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Arc& arc : hops.arcsFrom(queue[next])) {
        if (!reader.takes(view, arc.id)) {
          if (activeOnly || !reader.couldTake(view, arc.id)) continue;
          skipped_.insert(arc.id);
        }
        const bool isShared =
            graph.include(arc.id).importsModule() || hops.arcsFrom(arc.to).empty();
        if (!isShared && copyOf[arc.to] == kNone) {
          copyOf[arc.to] = size++;
          queue.push_back(arc.to);
        }
        arcs.push_back({copyOf[arc.from], isShared ? arc.to : copyOf[arc.to], arc.id});
      }
    }
    for (const std::uint32_t node : queue) copyOf[node] = kNone;
  };
  for (std::uint32_t node = 0; node < files.size(); ++node) {
    if (graph.file(files[node]).modules.empty() || hops.arcsFrom(node).empty()) continue;
    for (const ModuleReader& reader : readersOfModule(view, files[node], importer)) {
      addCopy(node, reader);
    }
  }
  table_.emplace(Digraph(size, arcs), ends);
}

IncludeId ModulePaths::firstSkipped(const Path& path) const {
  const auto skipped =
      std::ranges::find_if(path.hops, [&](IncludeId id) { return skipped_.contains(id); });
  return skipped == path.hops.end() ? kNone : *skipped;
}

}  // namespace layerlint
