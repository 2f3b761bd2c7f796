#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/includes/providers.h"

namespace layerlint {

/// What a file uses one of its includes for.
struct IncludeUse {
  enum class Verdict : std::uint8_t {
    Unknown,  ///< The file is not indexed, or no translation unit takes the line.
    Kept,     ///< It stays whatever the file uses: by a pragma, or since it acts by being included.
    Used,     ///< The file uses, or may use, what the header provides.
    Unused,   ///< The file uses nothing that the header provides. See `relied`.
  };

  IncludeId include = kNone;
  Verdict verdict = Verdict::Unknown;
  /// The line must stay for a reason that the lists below do not show. That is not so for
  /// an include that is Kept only as a source's own header, or as part of an umbrella header.
  bool isPinned = false;
  /// Why it is Unknown, Kept or pinned, or has `brought`: "it is the source's own header".
  std::string reason;
  /// What the header itself provides: it declares it, or exports the header that does.
  std::vector<Need> provided;
  /// What other headers provide, which the file reaches through this include alone.
  std::vector<Need> relied;
  /// The files that it alone brings, and that should stay in reach: for their effect, or for a name
  /// that no parse has resolved. The header itself is among them if its effect is latent.
  std::vector<FileId> brought;
};

/// One for each include line of the file that leads to a header, in their order. The includes that
/// are Unused can all go together, if the headers for their `relied` needs are added.
std::vector<IncludeUse> includeUsesOf(Providers& providers, FileId file);

/// Whether forward declarations could take the place of the include: it is Used, and all that it
/// provides is classes that the file only names.
bool onlyNamesClasses(const Providers& providers, const IncludeUse& use);

}  // namespace layerlint
