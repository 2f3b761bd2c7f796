#pragma once

#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/include_sets.h"
#include "scan/preprocessor/options.h"
#include "scan/preprocessor/overruns.h"

namespace layerlint::scan {

/// Runs Clang's preprocessor over the full text of a source and its headers. It is the reference
/// that the Evaluator is tested against, and the fallback where the Evaluator gives up. Fills in
/// the unit's forced includes, gaps and inputs. Every lookup is recorded in `disk`, so that the
/// result can be cached.
void preprocessWithClang(const PreprocessorOptions& options, const std::string& source, Disk& disk,
                         Recorder& recorder, Overruns& overruns, TranslationUnit& unit);

}  // namespace layerlint::scan
