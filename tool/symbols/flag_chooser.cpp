#include "symbols/flag_chooser.h"

#include <algorithm>
#include <string>
#include <utility>

#include "support/binary.h"
#include "support/portable_keys.h"
#include "support/text.h"

namespace layerlint {

FlagChooser::FlagChooser(const scan::Scanned& scanned)
    : model_(scanned.model),
      graph_(scanned.graph),
      view_(scanned.graph),
      interpolator_(scanned.model, scanned.results, scanned.tree),
      flagKeys_(scanned.model.flagKeys(scanned.graph.root)) {
  for (std::size_t index = 0; index < scanned.results.commands.size(); ++index) {
    if (scanned.results.commands[index].source == kNone) continue;
    commands_.push_back(&model_.build.commands[index]);
  }
  std::vector<std::string> paths = scan::lastResortFolders(scanned.settings, model_);
  // The scan goes on to the folders above the includer. Of those, a flag can name only the root.
  paths.push_back(graph_.root);
  for (std::string& path : paths) {
    // Only --include-dir precedes the system's folders: another may hold a `string.h` of its own.
    const bool isGiven = std::ranges::count(scanned.settings.borrowedFolders, path) != 0;
    lastResort_.push_back(
        {isGiven ? IncludeFolder::Group::Angled : IncludeFolder::Group::After, std::move(path)});
  }
  for (const IncludeFolder& folder : lastResort_) {
    lastResortKey_ =
        hashOf(toBytes(lastResortKey_, folder.group, portablePath(graph_.root, folder.path)));
  }
}

FlagChooser::Choice FlagChooser::choose(FileId header) {
  Choice choice;
  if (graph_.file(header).isRead()) {
    view_.forEachCandidate({&header, 1}, [&](CommandId command) {
      const std::uint32_t flags = commandOf(command).flags;
      if (model_.build.flagSets[flags].compiler.language != Language::Assembler &&
          view_.reads(command, header)) {
        choice = {flags, graph_.commands[command].source};
      }
      return choice.flagsSource != kNone;
    });
  }
  const bool isBorrowed = choice.flagsSource == kNone;
  if (isBorrowed) choice.flags = interpolator_.flagsFor(graph_.file(header).path);
  choice.key = flagKeys_[choice.flags] + (isBorrowed ? lastResortKey_ : 0);
  return choice;
}

CompileFlags FlagChooser::flagsOf(const Choice& choice) const {
  CompileFlags flags = model_.build.flagSets[choice.flags];
  if (choice.flagsSource != kNone) return flags;
  for (const IncludeFolder& folder : lastResort_) {
    // Naming a folder again would move it to the end of the search.
    if (std::ranges::count(flags.folders, folder.path, &IncludeFolder::path) == 0) {
      flags.folders.push_back(folder);
    }
  }
  return flags;
}

}  // namespace layerlint
