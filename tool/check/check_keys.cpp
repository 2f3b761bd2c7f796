#include "check/check_keys.h"

#include <algorithm>

#include "check/file_sets.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

void verifyCheckKeys(const CheckContext& context) {
  for (const auto& [check, setting] : context.rules.checks) {
    if (setting.severity == Severity::Off) continue;
    for (const auto& [key, value] : setting.keys) {
      if (value.set) context.sets.of(*value.set);
      // A pack lists the folders of every layout that it knows.
      if (!value.areFolders || std::ranges::count(context.rules.packs, value.location.path) != 0) {
        continue;
      }
      for (const std::string& folder : value.items) {
        const auto isInFolder = [&](const File& file) {
          return file.isProject() && isWithin(file.name, folder);
        };
        if (folder.empty() || std::ranges::any_of(context.graph.files(), isInFolder)) continue;
        context.sets.addProblem(value.location,
                                concat("the folder '", folder, "' in '", key, "' holds no file of ",
                                       "the project; write its path from the root"));
      }
    }
  }
}

}  // namespace layerlint
