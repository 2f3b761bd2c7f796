#pragma once

#include <map>
#include <string>

#include "check/file_sets.h"

namespace layerlint::cli {

/// The files of a set on the command line, each with the term that names it: a layer, a path, a
/// glob or the like.
using TermsByFile = std::map<FileId, std::string>;

/// Takes a term of the rules file, a path from the current folder, and each form in which layerlint
/// prints a set: `api, !**/test/**`, `backend (cpu)`, `(no layer)`, a target's or a component's
/// name. Throws Error if there is no such file.
TermsByFile readSetArgument(const std::string& text, const Graph& graph, const Rules& rules,
                            const Targets& targets, FileSets& sets);

}  // namespace layerlint::cli
