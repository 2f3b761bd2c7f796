#pragma once

namespace layerlint::explore {

/// The files of explore/page, which the build embeds.
extern const char kPageHtml[];
extern const char kPageStyle[];
extern const char kPageScript[];

}  // namespace layerlint::explore
