#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/rules.h"
#include "diff/diff.h"
#include "support/files.h"

namespace layerlint::diff {

/// The base's own rules, from `base`, its files. Nothing if the changes leave the rules alone, or
/// if the base has none that this version of layerlint can read.
std::optional<Rules> changedRulesOfBase(std::span<const FileChange> changes, const Overlays& base,
                                        const Rules& rules, const std::string& root);

/// The changes to the rules files, the baseline and the build files, with the ways in which they
/// let more pass. `baseline` is a real path, or empty.
std::vector<SettingChange> findSettingChanges(std::span<const FileChange> changes,
                                              const Overlays& base, const std::optional<Rules>& old,
                                              const Rules& rules, const std::string& baseline);

/// "layerlint.yaml is changed: the rule 'x' is removed"
std::string describe(const SettingChange& change, std::string_view root);

}  // namespace layerlint::diff
