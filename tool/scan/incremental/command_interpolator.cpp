#include "scan/incremental/command_interpolator.h"

#include "support/paths.h"

namespace layerlint::scan {

namespace {

/// The empty source with which layerlint_add_target shows the flags of a header-only project.
constexpr std::string_view kLenderOfFlags = "layerlint-flags.";

}  // namespace

CommandInterpolator::CommandInterpolator(const BuildModel& model, const Results& results,
                                         const ProjectTree& tree)
    : model_(model), root_(tree.root) {
  const auto& files = results.disk.files;
  for (std::size_t index = 0; index < results.commands.size(); ++index) {
    const TranslationUnit& unit = results.commands[index];
    const std::uint32_t flags = model.build.commands[index].flags;
    if (unit.source == kNone) continue;
    if (tree.owns(files[unit.source]->path)) {
      offer(parentPath(files[unit.source]->path), flags);
      continue;
    }
    if (fileName(files[unit.source]->path).starts_with(kLenderOfFlags)) {
      offer(root_, flags);
    }
    // A unity source stands for the sources that it includes.
    std::uint32_t includeSet = results.includeSets.usual[unit.source];
    for (const std::uint32_t own : unit.deviations) {
      if (results.includeSets.all[own].file == unit.source) includeSet = own;
    }
    for (const Edge& edge : results.includeSets.all[includeSet].edges) {
      const std::string& path = files[edge.target]->path;
      if (isSourcePath(path) && tree.owns(path)) offer(parentPath(path), flags);
    }
  }
}

void CommandInterpolator::offer(std::string_view folder, std::uint32_t flags) {
  const Language language = model_.build.flagSets[flags].compiler.language;
  if (language == Language::Assembler) return;
  Offers& offers = offers_[language == Language::C || language == Language::ObjectiveC ? 0 : 1];
  std::size_t depth = 0;
  for (;; folder = parentPath(folder), ++depth) {
    const auto [known, isNew] = offers.try_emplace(folder, flags, depth);
    if (!isNew && known->second.second <= depth) return;
    known->second = {flags, depth};
    if (folder.size() <= root_.size()) return;
  }
}

std::uint32_t CommandInterpolator::flagsFor(std::string_view path) const {
  const std::string_view extension = extensionOf(path);
  const bool mayBeC = extension == ".c" || extension == ".h" || extension == ".m";
  const bool mayBeCxx = extension != ".c" || offers_[0].empty();
  for (auto folder = parentPath(path);; folder = parentPath(folder)) {
    if (const auto cxx = offers_[1].find(folder); mayBeCxx && cxx != offers_[1].end()) {
      return cxx->second.first;
    }
    if (const auto c = offers_[0].find(folder); mayBeC && c != offers_[0].end()) {
      return c->second.first;
    }
    if (folder.size() <= root_.size()) break;
  }
  return static_cast<std::uint32_t>(model_.build.flagSets.size() - 1);
}

}  // namespace layerlint::scan
