#pragma once

#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/include_sets.h"
#include "scan/preprocessor/options.h"
#include "scan/preprocessor/overruns.h"

namespace layerlint::scan {

/// Runs Clang's own preprocessor over all the text of a source and its headers. It is the measure
/// of the Evaluator, and takes over where that gives up. Fills in the unit's forced includes, gaps
/// and inputs. The disk's record gets every look-up, so that the result can be cached.
void preprocessWithClang(const PreprocessorOptions& options, const std::string& source, Disk& disk,
                         Recorder& recorder, Overruns& overruns, TranslationUnit& unit);

}  // namespace layerlint::scan
