// The incremental scan: brings the Results of an earlier scan, which may be empty, up to date.
//
// Results hold a TranslationUnit for each compile command, keyed by a hash of its source, flags,
// compiler, configuration and scan mode. A translation unit is kept if its key is still wanted and
// it reads no file whose directives were edited. An update has these steps:
//
// 1. Scan the compile commands whose translation units were not kept.
// 2. Read the project's other files.
// 3. Scan each file that no translation unit reads, with flags borrowed from the nearest command.
// 4. Resolve the include lines that no scan took, without preprocessing them.
// 5. Go back to step 3 if step 4 found files that were not yet among the project's, or changed
//    which excluded files the project's includes lead to.
//
// For example, a.cpp includes util.h, b.cpp includes nothing, and no source includes win.h. The
// user adds to util.h:
//
//    #ifdef _WIN32
//    #include "win.h"
//    #endif
//
// Step 1 scans a.cpp again and keeps b.cpp. Step 3 keeps the borrowed scan of win.h, which reads no
// edited file. Step 4 finds that no scan took the new line, and resolves it with a.cpp's search
// path; the graph gets an inactive include from util.h to win.h.
//
// A change that could make an include resolve to another file, such as a new header that shadows an
// old one, is not handled here: Scanner then drops the Results as a whole.
#include "scan/incremental/rescanner.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "scan/incremental/command_interpolator.h"
#include "scan/incremental/excluded_files.h"
#include "scan/incremental/inactive_includes.h"
#include "scan/preprocessor/module_lines.h"
#include "support/binary.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/portable_keys.h"
#include "support/text.h"

namespace layerlint::scan {

/// One update of the results. The public methods are its steps, in order.
class Rescanner::Update {
 public:
  Update(Rescanner& owner, const ProjectTree& tree, const Skipping& skipping, Monitor& monitor)
      : skipping_(skipping),
        settings_(owner.settings_),
        model_(owner.model_),
        tree_(tree),
        disk_(owner.disk_),
        results_(owner.results_),
        files_(results_.disk.files),
        monitor_(monitor),
        flagKeys_(owner.flagKeys_),
        optionsCache_(owner.optionsCache_),
        scanner_(owner.scanner_) {}

  void readListedFiles() {
    const Monitor::Step step(monitor_, "scan: reading other files");
    results_.listedFiles.resize(tree_.files.size());
    parallelFor(tree_.files.size(), settings_.jobs, [&](std::size_t index, unsigned) {
      FileRecord& file = disk_.fileWithRealPath(joinPath(tree_.root, tree_.files[index].name));
      results_.listedFiles[index] = file.id;
      if (file.text == nullptr &&
          (skipping_.readsText || !std::ranges::binary_search(skipping_.files, index))) {
        disk_.programOf(file);
      }
    });
  }

  /// Starts from the excluded files that were reached last time, so that their scans are kept.
  void markExcludedFiles() {
    isExcluded_.resize(files_.size());
    for (const std::uint32_t index : skipping_.files)
      isExcluded_[results_.listedFiles[index]] = true;
    std::erase_if(results_.reachedFiles, [&](std::uint32_t file) { return !isExcluded_[file]; });
  }

  void scanUnreadFiles(std::vector<std::uint32_t> editedFiles) {
    const Monitor::Step step(monitor_, "scan: borrowed flags");
    interpolator_.emplace(model_, results_, tree_);
    std::vector<IncludeFolder> folders;
    for (std::string& path : lastResortFolders(settings_, model_)) {
      folders.push_back({.path = std::move(path)});
    }
    lastResort_ = &optionsCache_.searchThrough(folders);
    std::vector<bool> isVisited(files_.size());
    isRead_.resize(files_.size());
    for (std::uint32_t index = 0; index < results_.includeSets.all.size(); ++index) {
      const IncludeSet& includeSet = results_.includeSets.all[index];
      if (results_.includeSets.configurationsOf(index) == 0) continue;
      isVisited[includeSet.file] = true;
      if (includeSet.isEntered) isRead_[includeSet.file] = true;
    }
    for (const std::uint32_t file : results_.listedFiles) isVisited[file] = !isSkipped(file);

    std::vector<std::uint32_t> readFiles;
    std::vector<ScanJob> jobs;
    results_.borrowedFlags.clear();
    for (const auto& file : files_) {
      if (isRead_[file->id]) {
        readFiles.push_back(file->id);
      } else if (hasIncludes(*file) && ((isVisited[file->id] && tree_.owns(file->path)) ||
                                        guessedFiles_.contains(file->id))) {
        jobs.push_back({0, results_.includeSets.configurationCount - 1,
                        interpolator_->flagsFor(file->path), &file->path});
        recordBorrowedFlags(file->id, jobs.back().flags);
      }
    }
    // A borrowed scan stops at the files that translation units read, so a file that joins or
    // leaves that set counts as edited.
    std::ranges::set_symmetric_difference(readFiles, results_.readFiles,
                                          std::back_inserter(editedFiles));
    results_.readFiles = std::move(readFiles);
    BinaryWriter shared;
    for (const IncludeFolder& folder : folders) shared(portablePath(tree_.root, folder.path));
    const std::uint64_t sharedKey = hashOf(shared.take());
    for (ScanJob& job : jobs) {
      job.key =
          hashOf(toBytes(portablePath(tree_.root, *job.source), flagKeys_[job.flags], sharedKey));
    }
    const Borrowing borrowing{{*lastResort_, tree_.root}, isRead_};
    scanner_.update(jobs, editedFiles, &borrowing, results_.borrowed, monitor_);
  }

  /// Resolves the lines that no scan takes, with the flags of the first translation unit that reads
  /// their file, or else with borrowed flags. Returns whether they lead to files that are not
  /// scanned yet.
  bool resolveInactiveIncludes() {
    const Monitor::Step step(monitor_, "scan: inactive branches");
    isRead_.resize(files_.size());
    std::vector<std::uint32_t> listedFiles = results_.listedFiles;
    std::erase_if(listedFiles, [&](std::uint32_t file) { return isSkipped(file); });
    HeaderFinder finder(disk_);
    results_.guesses.clear();
    const std::size_t guessedBefore = guessedFiles_.size();
    for (const auto& [id, lines, firstReader] :
         findInactiveIncludes(results_, tree_, listedFiles, isRead_)) {
      const FileRecord& file = *files_[id];
      const std::uint32_t flags = firstReader != kNone ? model_.build.commands[firstReader].flags
                                                       : interpolator_->flagsFor(file.path);
      recordBorrowedFlags(id, flags);
      FolderRecord& folder = disk_.folderWithRealPath(std::string(parentPath(file.path)));
      for (const std::uint32_t index : lines) {
        const IncludeLine& line = file.text->includes[index];
        if (line.isImport() &&
            !hasModules(optionsCache_.of(flags), firstReader == kNone, file.text.get())) {
          continue;
        }
        if (line.form == IncludeLine::Form::ModuleName) {
          if (const FileRecord* module = moduleRecord(disk_, line.spelling, file.text->module)) {
            results_.guesses.push_back({id, {index, module->id}});
          }
          continue;
        }
        const Spelling& spelling = disk_.names().spelling(line.spelling);
        Header header = finder.find(optionsCache_.of(flags).search, &folder, spelling,
                                    line.form == IncludeLine::Form::Angled);
        if (header.file == nullptr)
          header = finder.guess({*lastResort_, tree_.root}, folder, spelling);
        FileRecord& target =
            header.file != nullptr ? *header.file : disk_.missingFile(line.spelling);
        results_.guesses.push_back({id, {index, target.id}});
        if (isUnscanned(target)) {
          if (target.text == nullptr) disk_.programOf(target);
          guessedFiles_.insert(target.id);
        }
      }
    }
    return guessedFiles_.size() != guessedBefore;
  }

  /// Returns whether the set of excluded files that need a scan has changed.
  bool followToExcludedFiles() {
    if (skipping_.files.empty()) return false;
    std::vector<std::uint32_t> reached = findReachedFiles(results_, tree_, isExcluded_);
    // Only the first call may shrink the set, so that the loop terminates.
    if (std::exchange(hasFollowed_, true)) {
      std::vector<std::uint32_t> all;
      std::ranges::set_union(reached, results_.reachedFiles, std::back_inserter(all));
      reached = std::move(all);
    }
    if (reached == results_.reachedFiles) return false;
    results_.reachedFiles = std::move(reached);
    parallelFor(results_.reachedFiles.size(), settings_.jobs, [&](std::size_t index, unsigned) {
      FileRecord& file = *files_[results_.reachedFiles[index]];
      if (file.text == nullptr) disk_.programOf(file);
    });
    return true;
  }

  void recordSkippedFiles() {
    results_.skippedFiles.clear();
    std::ranges::copy_if(results_.listedFiles, std::back_inserter(results_.skippedFiles),
                         [&](std::uint32_t file) { return isSkipped(file) && !isRead_[file]; });
    results_.hasTextOfSkippedFiles = skipping_.readsText;
  }

  void recordSearches() {
    results_.searches.clear();
    results_.searchOfFlags.clear();
    std::map<const HeaderSearch*, std::uint32_t> indexes;
    for (std::uint32_t flags = 0; flags < model_.build.flagSets.size(); ++flags) {
      const HeaderSearch& search = optionsCache_.of(flags).search;
      const auto [known, isNew] = indexes.try_emplace(&search, indexes.size());
      results_.searchOfFlags.push_back(known->second);
      if (!isNew) continue;
      Search& copy =
          results_.searches.emplace_back(Search{{}, search.firstAngled, search.frameworks});
      for (const FolderRecord* folder : search.folders) copy.folders.push_back(folder->id);
    }
  }

 private:
  static bool hasIncludes(const FileRecord& file) {
    return file.text != nullptr &&
           (!file.text->includes.empty() || !file.text->module.name.empty());
  }

  /// Whether the file is excluded and unreached. A translation unit may still read it.
  bool isSkipped(std::uint32_t file) const {
    return file < isExcluded_.size() && isExcluded_[file] &&
           !std::ranges::binary_search(results_.reachedFiles, file);
  }

  void recordBorrowedFlags(std::uint32_t file, std::uint32_t flags) {
    // The last set of flags is the default one, which belongs to no command.
    if (flags + 1 < model_.build.flagSets.size()) results_.borrowedFlags.emplace_back(file, flags);
  }

  /// Whether the file still needs a borrowed scan. Only unlisted files under the root and generated
  /// files do, since only they can lead back to the project.
  bool isUnscanned(const FileRecord& file) const {
    if (file.isMissing || (file.id < isRead_.size() && isRead_[file.id])) return false;
    if (isWithin(file.path, tree_.root)) return !tree_.lists(file.path);
    return std::ranges::any_of(settings_.buildFolders, [&](const std::string& folder) {
      return isWithin(file.path, folder);
    });
  }

  const Skipping& skipping_;
  const Settings& settings_;
  const BuildModel& model_;
  const ProjectTree& tree_;
  Disk& disk_;
  Results& results_;
  const std::vector<std::shared_ptr<FileRecord>>& files_;
  Monitor& monitor_;
  const std::vector<std::uint64_t>& flagKeys_;
  OptionsCache& optionsCache_;
  UnitScanner& scanner_;
  std::optional<CommandInterpolator> interpolator_;
  const HeaderSearch* lastResort_ = nullptr;
  std::vector<bool> isRead_;
  std::vector<bool> isExcluded_;
  bool hasFollowed_ = false;
  std::set<std::uint32_t> guessedFiles_;  ///< The files that only inactive lines lead to.
};

Rescanner::Rescanner(const Settings& settings, BuildModel& model, Results& results,
                     NameTable& names)
    : settings_(settings),
      model_(model),
      results_(results),
      disk_(results.disk, names, overlays_),
      optionsCache_(model.build.flagSets, model.toolchainOfFlags, model.toolchains, disk_),
      scanner_(settings, results, disk_, optionsCache_),
      flagKeys_(model.flagKeys(settings.root)) {
  commands_.reserve(model.build.commands.size());
  for (const auto& [source, flags, configuration] : model.build.commands) {
    const std::string_view name = portablePath(settings.root, source);
    commands_.push_back({hashOf(toBytes(name, flagKeys_[flags], configuration, settings.plain)),
                         configuration, flags, &source});
  }
}

bool Rescanner::update(const ProjectTree& tree, const Changes& changes, Monitor& monitor) {
  overlays_ = changes.overlays;
  if (!settings_.textOnly) {
    const Monitor::Step step(monitor, "scan: commands");
    scanner_.update(commands_, changes.editedFiles, nullptr, results_.commands, monitor);
  }
  Update update(*this, tree, changes.skipping, monitor);
  if (changes.mayListOtherFiles) update.readListedFiles();
  if (settings_.textOnly) return true;
  update.markExcludedFiles();
  update.scanUnreadFiles(changes.editedFiles);
  while (!disk_.hasShifted()) {
    const bool leadsToUnlisted = update.resolveInactiveIncludes();
    if (!update.followToExcludedFiles() && !leadsToUnlisted) break;
    update.scanUnreadFiles({});
  }
  if (disk_.hasShifted()) return false;
  update.recordSkippedFiles();
  update.recordSearches();

  std::vector<std::uint64_t>& asked = results_.disk.askedNames;
  std::vector<std::uint64_t> added = disk_.names().takeAskedNames();
  std::ranges::sort(added);
  const auto firstAdded = asked.insert(asked.end(), added.begin(), added.end());
  std::ranges::inplace_merge(asked, firstAdded);
  asked.erase(std::ranges::unique(asked).begin(), asked.end());
  return true;
}

}  // namespace layerlint::scan
