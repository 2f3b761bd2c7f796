#include "scan/incremental/rescanner.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "scan/incremental/command_interpolator.h"
#include "scan/incremental/excluded_files.h"
#include "support/binary.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {

/// One update of the results. Its steps run in the order in which they stand.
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

  /// Starts from the files that were reached last time, so that their scans are kept.
  void noteExcludedFiles() {
    isExcluded_.resize(files_.size());
    for (const std::uint32_t index : skipping_.files)
      isExcluded_[results_.listedFiles[index]] = true;
    std::erase_if(results_.reachedFiles, [&](std::uint32_t file) { return !isExcluded_[file]; });
  }

  void scanUnreadFiles(std::vector<std::uint32_t> editedFiles) {
    const Monitor::Step step(monitor_, "scan: borrowed flags");
    interpolator_.emplace(model_, results_, tree_);
    const std::vector<IncludeFolder> folders = lastResortFolders();
    allFolders_ = &optionsCache_.searchThrough(folders);
    std::vector<bool> isMet(files_.size());
    isRead_.resize(files_.size());
    for (std::uint32_t index = 0; index < results_.includeSets.all.size(); ++index) {
      const IncludeSet& includeSet = results_.includeSets.all[index];
      if (results_.includeSets.configurationsOf(index) == 0) continue;
      isMet[includeSet.file] = true;
      if (includeSet.isEntered) isRead_[includeSet.file] = true;
    }
    for (const std::uint32_t file : results_.listedFiles) isMet[file] = !isSkipped(file);

    std::vector<std::uint32_t> readFiles;
    std::vector<ScanJob> jobs;
    results_.borrowedFlags.clear();
    for (const auto& file : files_) {
      if (isRead_[file->id]) {
        readFiles.push_back(file->id);
      } else if (hasIncludes(*file) && ((isMet[file->id] && tree_.owns(file->path)) ||
                                        guessedFiles_.contains(file->id))) {
        jobs.push_back({0, results_.includeSets.configurationCount - 1,
                        interpolator_->flagsFor(file->path), &file->path});
        noteBorrowedFlags(file->id, jobs.back().flags);
      }
    }
    // A borrowed scan stops at the files that commands read.
    std::ranges::set_symmetric_difference(readFiles, results_.readFiles,
                                          std::back_inserter(editedFiles));
    results_.readFiles = std::move(readFiles);
    const std::uint64_t sharedKey = hashOf(toBytes(folders));
    for (ScanJob& job : jobs) {
      job.key = hashOf(toBytes(*job.source, flagKeys_[job.flags], sharedKey));
    }
    const Borrowing borrowing{{*allFolders_, tree_.root}, isRead_};
    scanner_.update(jobs, editedFiles, &borrowing, results_.borrowed, monitor_);
  }

  /// Looks up the lines that nobody takes, as the first command that reads their file would.
  /// Returns whether they lead to files that have not been scanned yet.
  bool guessInactiveLines() {
    const Monitor::Step step(monitor_, "scan: inactive branches");
    const std::map<std::uint32_t, std::vector<std::uint32_t>> inactive = inactiveLines();
    const std::vector<std::uint32_t> readerFlags = flagsOfFirstReaders(inactive);
    HeaderFinder finder(disk_);
    results_.guesses.clear();
    const std::size_t guessedBefore = guessedFiles_.size();
    for (const auto& [id, lines] : inactive) {
      const FileRecord& file = *files_[id];
      const std::uint32_t flags =
          readerFlags[id] != kNone ? readerFlags[id] : interpolator_->flagsFor(file.path);
      noteBorrowedFlags(id, flags);
      FolderRecord& folder = disk_.folderWithRealPath(std::string(parentPath(file.path)));
      for (const std::uint32_t index : lines) {
        const IncludeLine& line = file.text->includes[index];
        const Spelling& spelling = disk_.names().spelling(line.spelling);
        Header header = finder.find(optionsCache_.of(flags).search, &folder, spelling,
                                    line.form == IncludeLine::Form::Angled);
        if (header.file == nullptr)
          header = finder.guess({*allFolders_, tree_.root}, folder, spelling);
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

  /// Returns whether other excluded files are to be scanned than have been.
  bool followToExcludedFiles() {
    if (skipping_.files.empty()) return false;
    std::vector<std::uint32_t> reached = findReachedFiles(results_, tree_, isExcluded_);
    // Only once are files dropped, so that the rounds come to an end.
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

  void noteSkippedFiles() {
    results_.skippedFiles.clear();
    std::ranges::copy_if(results_.listedFiles, std::back_inserter(results_.skippedFiles),
                         [&](std::uint32_t file) { return isSkipped(file) && !isRead_[file]; });
    results_.hasTextOfSkippedFiles = skipping_.readsText;
  }

  void noteSearches() {
    results_.searches.clear();
    results_.searchOfFlags.clear();
    std::map<const HeaderSearch*, std::uint32_t> indexes;
    for (std::uint32_t flags = 0; flags < model_.build.flagSets.size(); ++flags) {
      const HeaderSearch& search = optionsCache_.of(flags).search;
      const auto [known, isNew] = indexes.try_emplace(&search, indexes.size());
      results_.searchOfFlags.push_back(known->second);
      if (!isNew) continue;
      Search& noted =
          results_.searches.emplace_back(Search{{}, search.firstAngled, search.frameworks});
      for (const FolderRecord* folder : search.folders) noted.folders.push_back(folder->id);
    }
  }

 private:
  static bool hasIncludes(const FileRecord& file) {
    return file.text != nullptr && !file.text->includes.empty();
  }

  /// Unless a command reads it.
  bool isSkipped(std::uint32_t file) const {
    return file < isExcluded_.size() && isExcluded_[file] &&
           !std::ranges::binary_search(results_.reachedFiles, file);
  }

  void noteBorrowedFlags(std::uint32_t file, std::uint32_t flags) {
    // The last set is no command's.
    if (flags + 1 < model_.build.flagSets.size()) results_.borrowedFlags.emplace_back(file, flags);
  }

  /// Of the files that can lead back to the project: its own and generated ones.
  bool isUnscanned(const FileRecord& file) const {
    if (file.isMissing || (file.id < isRead_.size() && isRead_[file.id])) return false;
    if (isWithin(file.path, tree_.root)) return !tree_.lists(file.path);
    return std::ranges::any_of(settings_.buildFolders, [&](const std::string& folder) {
      return isWithin(file.path, folder);
    });
  }

  std::vector<IncludeFolder> lastResortFolders() const {
    std::vector<std::string> paths = settings_.borrowedFolders;
    std::ranges::move(model_.includeFolders(), std::back_inserter(paths));
    paths.push_back(joinPath(tree_.root, "include"));
    std::vector<IncludeFolder> folders;
    folders.reserve(paths.size());
    for (std::string& path : paths) folders.push_back({.path = std::move(path)});
    return folders;
  }

  /// By project file. A name that a macro gives cannot be known without taking the line.
  std::map<std::uint32_t, std::vector<std::uint32_t>> inactiveLines() {
    isRead_.resize(files_.size());
    std::vector<std::vector<bool>> isTaken(files_.size());
    const auto consider = [&](std::uint32_t file) {
      if (hasIncludes(*files_[file])) isTaken[file].resize(files_[file]->text->includes.size());
    };
    for (const std::uint32_t file : results_.listedFiles) {
      if (!isSkipped(file)) consider(file);
    }
    const IncludeSets& includeSets = results_.includeSets;
    for (std::uint32_t index = 0; index < includeSets.all.size(); ++index) {
      const IncludeSet& includeSet = includeSets.all[index];
      if (!counts(includeSets, index, isRead_[includeSet.file])) continue;
      consider(includeSet.file);
      for (const Edge& edge : includeSet.edges) {
        if (edge.line < isTaken[includeSet.file].size()) isTaken[includeSet.file][edge.line] = true;
      }
    }

    std::map<std::uint32_t, std::vector<std::uint32_t>> inactive;
    for (const auto& file : files_) {
      if (std::ranges::count(isTaken[file->id], false) == 0 || !tree_.owns(file->path)) continue;
      for (std::uint32_t index = 0; index < isTaken[file->id].size(); ++index) {
        const IncludeLine& line = file->text->includes[index];
        if (!isTaken[file->id][index] && !file->text->isNeverTaken(line) &&
            line.form != IncludeLine::Form::Macro && !line.spelling.empty()) {
          inactive[file->id].push_back(index);
        }
      }
    }
    return inactive;
  }

  /// By file; kNone for one that is not wanted, or that no command reads.
  std::vector<std::uint32_t> flagsOfFirstReaders(const auto& wanted) const {
    std::vector<std::uint32_t> flags(files_.size(), kNone);
    std::vector<std::uint32_t> waiting;
    for (const auto& [file, lines] : wanted) {
      if (isRead_[file]) waiting.push_back(file);
    }
    Replay replay(results_.includeSets, files_.size());
    // Narrowing again as files are found keeps the common headers from being walked every time.
    for (std::size_t index = 0, nextNarrowing = 0; index < results_.commands.size(); ++index) {
      if (index == nextNarrowing) {
        std::erase_if(waiting, [&](std::uint32_t file) { return flags[file] != kNone; });
        if (waiting.empty()) break;
        replay.narrowTo(waiting);
        nextNarrowing = index * 4 + 64;
      }
      replay.forEachIncludeSet(results_.commands[index], [&](std::uint32_t id) {
        const IncludeSet& includeSet = results_.includeSets.all[id];
        if (includeSet.isEntered && flags[includeSet.file] == kNone &&
            wanted.contains(includeSet.file)) {
          flags[includeSet.file] = model_.build.commands[index].flags;
        }
      });
    }
    return flags;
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
  const HeaderSearch* allFolders_ = nullptr;
  std::vector<bool> isRead_;
  std::vector<bool> isExcluded_;
  bool hasFollowed_ = false;
  std::set<std::uint32_t> guessedFiles_;  ///< Those that only inactive lines lead to.
};

Rescanner::Rescanner(const Settings& settings, BuildModel& model, Results& results,
                     NameTable& names)
    : settings_(settings),
      model_(model),
      results_(results),
      disk_(results.disk, names, overlays_),
      optionsCache_(model.build.flagSets, model.toolchainOfFlags, model.toolchains, disk_),
      scanner_(settings, results, disk_, optionsCache_),
      flagKeys_(model.flagKeys()) {
  commands_.reserve(model.build.commands.size());
  for (const auto& [source, flags, configuration] : model.build.commands) {
    commands_.push_back({hashOf(toBytes(source, flagKeys_[flags], configuration, settings.plain)),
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
  update.noteExcludedFiles();
  update.scanUnreadFiles(changes.editedFiles);
  while (!disk_.hasShifted()) {
    const bool leadsToUnlisted = update.guessInactiveLines();
    if (!update.followToExcludedFiles() && !leadsToUnlisted) break;
    update.scanUnreadFiles({});
  }
  if (disk_.hasShifted()) return false;
  update.noteSkippedFiles();
  update.noteSearches();

  std::vector<std::uint64_t>& asked = results_.disk.askedNames;
  std::vector<std::uint64_t> added = disk_.names().takeAskedNames();
  std::ranges::sort(added);
  const auto firstAdded = asked.insert(asked.end(), added.begin(), added.end());
  std::ranges::inplace_merge(asked, firstAdded);
  asked.erase(std::ranges::unique(asked).begin(), asked.end());
  return true;
}

}  // namespace layerlint::scan
