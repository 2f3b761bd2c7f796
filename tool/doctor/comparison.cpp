#include "doctor/comparison.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "commands/words.h"
#include "doctor/dependency_files.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Kind = Difference::Kind;
using Paths = std::set<std::string_view>;

/// Files that compilers list as dependencies although no directive includes them.
bool isImplicitInput(std::string_view path) {
  return isOneOf(fileName(path), {"stdc-predef.h", "SDKSettings.json"}) ||
         path.ends_with("_ignorelist.txt") || path.ends_with("_blacklist.txt") ||
         (fileName(path).starts_with("cmake_pch.") && isSourcePath(path)) ||
         isOneOf(extensionOf(path),
                 {".gch", ".pch", ".pcm", ".gcm", ".modulemap", ".modmap", ".profdata", ".hmap"});
}

class Comparer {
 public:
  Comparer(const BuildModel& model, const scan::Results& results)
      : model_(model),
        results_(results),
        files_(results.disk.files),
        replay_(results.includeSets, files_.size()) {}

  void compare(std::size_t command, const CommandOutputs& outputs) {
    const scan::TranslationUnit& unit = results_.commands[command];
    const auto built = dependencyFiles_.of(model_.build.commands[command].source, outputs);
    if (!built || unit.source == kNone) return void(++comparison_.unbuilt);
    includeSets_.clear();
    replay_.forEachIncludeSet(unit, [&](std::uint32_t index) {
      includeSets_.emplace(results_.includeSets.all[index].file, &results_.includeSets.all[index]);
    });

    Paths compiled = {files_[unit.source]->path};
    bool isOutOfDate = std::ranges::any_of(includeSets_, [&](const auto& includeSet) {
      return files_[includeSet.first]->stamp.value().modified > built->builtAt;
    });
    for (const std::string& path : built->files) {
      const auto& [real, stamp] = statCached(path);
      isOutOfDate |= stamp.type == FileType::Absent || stamp.modified > built->builtAt;
      compiled.insert(real);
    }
    for (const std::string& value : outputs.optionValues) {
      compiled.erase(statCached(joinPath(outputs.folder, value)).first);
    }
    if (isOutOfDate) return void(++comparison_.outOfDate);

    const std::vector<std::string> system = systemFoldersOf(command);
    const auto isSystem = [&](std::string_view path) {
      return std::ranges::any_of(system,
                                 [&](const auto& folder) { return isWithin(path, folder); });
    };
    const bool omitsSystem =
        outputs.omitsSystemHeaders ||
        (outputs.dependencyFile.empty() && std::ranges::none_of(compiled, isSystem));
    // The contents of a precompiled header are listed only for the command that built it.
    std::vector<std::uint32_t> optional = unit.forcedIncludes;
    std::size_t omitted = 0;
    for (const auto& [file, includeSet] : includeSets_) {
      if (!omitsSystem || !isSystem(files_[file]->path)) continue;
      optional.push_back(file);
      ++omitted;
    }
    const std::vector<Difference> found =
        differencesOf(compiled, reachedFrom(optional), omitsSystem);
    if (!found.empty() && built->configuredAt > built->builtAt)
      return void(++comparison_.reconfigured);

    ++(found.empty() ? comparison_.agreeing : comparison_.differing);
    comparison_.withoutSystemHeaders += omitted != 0 ? 1 : 0;
    for (const Difference& difference : found) {
      differences_.try_emplace({difference.path, difference.kind, difference.include}, difference)
          .first->second.sources.push_back(files_[unit.source]->path);
    }
  }

  Comparison finish() {
    for (auto& [key, difference] : differences_)
      comparison_.differences.push_back(std::move(difference));
    std::ranges::stable_sort(comparison_.differences, {},
                             [](const Difference& one) { return one.include.path.empty(); });
    comparison_.unreadLogs = dependencyFiles_.unreadLogs();
    return std::move(comparison_);
  }

 private:
  const std::pair<std::string, FileStamp>& statCached(const std::string& path) {
    const auto [known, isNew] = statCache_.try_emplace(path);
    if (isNew) known->second = {resolvedPath(path), stampOf(path)};
    return known->second;
  }

  std::vector<std::string> systemFoldersOf(std::size_t command) {
    const std::uint32_t flags = model_.build.commands[command].flags;
    std::vector<std::string> folders;
    for (const auto* list : {&model_.build.flagSets[flags].folders,
                             &model_.toolchains[model_.toolchainOfFlags[flags]].folders}) {
      for (const IncludeFolder& folder : *list) {
        if (folder.group >= IncludeFolder::Group::System)
          folders.push_back(statCached(folder.path).first);
      }
    }
    return folders;
  }

  std::set<std::uint32_t> reachedFrom(std::vector<std::uint32_t> pending) const {
    std::set<std::uint32_t> reached;
    while (!pending.empty()) {
      const auto includeSet = includeSets_.find(pending.back());
      pending.pop_back();
      if (includeSet == includeSets_.end() || !reached.insert(includeSet->first).second) continue;
      for (const scan::Edge& edge : includeSet->second->edges) pending.push_back(edge.target);
    }
    return reached;
  }

  /// The lines of a file that can make a dependency file differ from the includes: `__has_include`
  /// and `#embed` add files, and `#pragma GCC system_header` hides them.
  const std::string& specialLinesOf(const scan::FileRecord& file) {
    const auto [known, isNew] = specialLines_.try_emplace(file.id);
    if (!isNew) return known->second;
    const std::string text = tryReadFile(file.path, kLargestSource).value_or("");
    for (const std::string_view line : split(text, '\n')) {
      const std::string lower = lowerCase(line);
      for (const char* word : {"has_include", "embed", "system_header"}) {
        if (lower.find(word) != lower.npos) known->second += concat(line, '\n');
      }
    }
    return known->second;
  }

  /// Clang lists what `__has_include` finds, and both compilers what `#embed` reads.
  bool isProbedOrEmbedded(std::string_view path) {
    return std::ranges::any_of(includeSets_, [&](const auto& includeSet) {
      const std::string& lines = specialLinesOf(*files_[includeSet.first]);
      return lines.find(concat(fileName(path), '>')) != lines.npos ||
             lines.find(concat(fileName(path), '"')) != lines.npos;
    });
  }

  /// Guesses the include of a file that only the compiler read: a directive with the same file
  /// name, in a file that both the scan and the compiler read.
  Location guessIncludeOf(std::string_view path, const Paths& compiled) const {
    for (const auto& [id, includeSet] : includeSets_) {
      const scan::FileRecord& file = *files_[id];
      if (file.text == nullptr || !compiled.contains(file.path)) continue;
      for (const IncludeLine& line : file.text->includes) {
        if (path.ends_with(concat('/', fileName(line.spelling)))) return {file.path, line.position};
      }
    }
    return {};
  }

  std::vector<Difference> differencesOf(const Paths& compiled,
                                        const std::set<std::uint32_t>& optional, bool omitsSystem) {
    std::vector<Difference> found;
    Paths scanned;
    for (const auto& [id, includeSet] : includeSets_) {
      const scan::FileRecord& file = *files_[id];
      scanned.insert(file.path);
      // The includes of a file that only the scan read would repeat the same difference.
      if (!compiled.contains(file.path) && !optional.contains(id)) continue;
      for (const scan::Edge& edge : includeSet->edges) {
        // A dependency file has the compiled interface of what is imported, and not its source.
        if (edge.line != kNone && file.text->includes[edge.line].isImport()) continue;
        const scan::FileRecord& target = *files_[edge.target];
        if (!target.isMissing &&
            (compiled.contains(target.path) || optional.contains(target.id) ||
             isImplicitInput(target.path) ||
             (omitsSystem && specialLinesOf(file).find("system_header") != std::string::npos))) {
          continue;
        }
        found.push_back({target.path,
                         target.isMissing ? Kind::NotFound : Kind::OnlyScan,
                         {file.path, edge.line != kNone ? file.text->includes[edge.line].position
                                                        : Position{1, 1}}});
      }
    }
    for (const std::string_view path : compiled) {
      if (scanned.contains(path) || isImplicitInput(path) || isProbedOrEmbedded(path)) continue;
      found.push_back({std::string(path), Kind::OnlyCompiler, guessIncludeOf(path, compiled)});
    }
    return found;
  }

  const BuildModel& model_;
  const scan::Results& results_;
  const std::vector<std::shared_ptr<scan::FileRecord>>& files_;
  scan::Replay replay_;
  DependencyFiles dependencyFiles_;
  Comparison comparison_;
  std::map<std::tuple<std::string, Kind, Location>, Difference> differences_;
  std::unordered_map<std::string, std::pair<std::string, FileStamp>> statCache_;
  std::unordered_map<std::uint32_t, std::string> specialLines_;
  /// Of the current command, by file.
  std::map<std::uint32_t, const scan::IncludeSet*> includeSets_;
};

}  // namespace

Comparison compareWithBuild(const BuildModel& model, const scan::Results& results) {
  std::vector<CommandOutputs> outputs;
  if (toBytes(describeBuild(model.build.databases, &outputs).commands) !=
      toBytes(model.build.commands)) {
    throw Error("the compilation database changed during the scan; run it again");
  }
  Comparer comparer(model, results);
  for (std::size_t command = 0; command < outputs.size(); ++command) {
    comparer.compare(command, outputs[command]);
  }
  return comparer.finish();
}

}  // namespace layerlint
