#include "pipeline/exclusions.h"

#include <algorithm>

#include "check/file_sets.h"

namespace layerlint {
namespace {

/// Whether a `<spelling>` or a target may remove files from the set. Neither matches anything
/// before the scan.
bool mayShrink(const SetExpression& set, const Rules& rules, bool isRemoved) {
  return std::ranges::any_of(set.terms, [&](const SetTerm& term) {
    const bool removes = isRemoved || term.negated;
    if (term.kind != SetTerm::Kind::Layer) return removes && term.kind != SetTerm::Kind::Path;
    const Layer* layer = rules.findLayer(term.text);
    return layer != nullptr && mayShrink(layer->files, rules, removes);
  });
}

}  // namespace

void markExcluded(const Rules& rules, ProjectSnapshot& snapshot) {
  if (rules.exclude.terms.empty() || mayShrink(rules.exclude, rules, false)) return;
  Graph names;
  names.root = snapshot.root;
  names.reserve(snapshot.files.size(), 0);
  for (const ProjectSnapshot::Entry& file : snapshot.files) names.addFile({.name = file.name});
  const Targets targets;
  const FileSets sets(names, rules, targets);
  for (FileId id = 0; id < snapshot.files.size(); ++id) {
    snapshot.files[id].isExcluded = sets.excluded()[id];
  }
}

}  // namespace layerlint
