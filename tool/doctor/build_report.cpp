#include "doctor/build_report.h"

namespace layerlint {

BuildReport reportOnBuild(const scan::Scanned& scanned) {
  const BuildModel& model = scanned.model;
  return {scan::describeCompilers(model), scan::unfollowedFlags(model),
          scan::fallbackReasons(scanned.results, scanned.settings.root),
          scan::assumptionNotices(model), compareWithBuild(model, scanned.results)};
}

}  // namespace layerlint
