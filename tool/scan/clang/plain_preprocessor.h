#pragma once

#include <vector>

#include "scan/context.h"
#include "scan/disk.h"
#include "scan/overruns.h"
#include "scan/readings.h"

namespace layerlint::scan {

/// Runs Clang's own preprocessor over all the text of a source and its headers. It is the measure
/// of the Evaluator, and takes over where that gives up. Fills in the unit's forced includes, gaps
/// and inputs. The disk's record gets every look-up, so that the result can be cached.
void preprocessPlainly(const Context& context, const std::string& source, Disk& disk,
                       Recorder& recorder, Overruns& overruns, Unit& unit);

}  // namespace layerlint::scan
