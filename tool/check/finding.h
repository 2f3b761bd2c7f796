#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/severity.h"
#include "support/location.h"

namespace layerlint {

struct Note {
  enum class Kind : std::uint8_t {
    Hop,          ///< The next include of the chain.
    Counterpart,  ///< A second place with the same fault. Its message fits both places.
    Reason,       ///< The rule's reason, at its place in the rules file.
    Detail,
  };

  Kind kind = Kind::Detail;
  Location location;
  std::string message;

  /// Whether the fault involves this place: an allow comment there suppresses the finding, and
  /// editors show the finding there too.
  bool isPartOfFault() const { return kind == Kind::Hop || kind == Kind::Counterpart; }

  /// The name of the kind in JSON and HTML output.
  std::string_view kindName() const {
    if (isPartOfFault()) return "hop";
    return kind == Kind::Reason ? "reason" : "detail";
  }
};

/// An edge of a cycle: the names of the file, folder or layer that includes, and of the other.
using CycleEdge = std::pair<std::string, std::string>;

/// Identifies a finding across runs, even if lines or the checkout have moved. Files appear by
/// File::name.
struct Identity {
  std::string subject;               ///< The file, folder or layer at fault. May be empty.
  std::string object;                ///< What the faulty line includes. May be empty.
  std::vector<std::string> members;  ///< Forbidden files reached, or SCC members. Sorted.
  std::uint64_t amount = 0;          ///< What a budget counted.
  std::vector<CycleEdge> edges;      ///< All edges of an SCC. Sorted.
};

/// Replaces the text from `begin` up to `end`.
struct Edit {
  Position begin;
  Position end;
  std::string text;  ///< With "\n" for each line end, whatever the file uses.
};

/// What a fix means to change. A fix that changes anything else is not applied.
struct Intent {
  /// In the order in which fixes are tried.
  enum class Kind : std::uint8_t {
    FindsHeader,   ///< The code becomes what `reference` would make it.
    KeepsCode,     ///< The same files give the same tokens and macros.
    DropsHeaders,  ///< Headers may go, or come later; each file that stays gives the same tokens.
    MovesInclude,  ///< Headers come in another order; each definition means what it did.
  };

  Kind kind = Kind::KeepsCode;
  std::vector<Edit> reference;  ///< Edits that name the header by its whole path.
  bool addsGuard = false;       ///< A second #include of the file will have no effect.
  std::string addedMacro;       ///< The fixed guard defines it; no other code may name it.
  std::string removedMacro;     ///< The fixed guard drops it; no other code may name it.
  std::string testedMacro;      ///< The fixed guard tests it; no other code may define it.
  std::string keptMacro;        ///< Another file's guard that the fix needs; no #undef allowed.
};

/// An include to remove from the finding's file, or one to add to it. Its edits are worked out only
/// when it is applied, since they depend on the other changes, and reach into other files.
struct IncludeChange {
  std::uint32_t removed = UINT32_MAX;  ///< An IncludeId.
  std::uint32_t added = UINT32_MAX;    ///< A FileId.
  std::string addedSpelling;           ///< With its delimiters, if it is prescribed.
};

/// A change to the finding's file, which is proved before use. It has `edits`, a `change`, or
/// neither.
struct Fix {
  std::string title;
  std::vector<Edit> edits;  ///< In the order of the file.
  Intent intent;
  std::optional<IncludeChange> change;

  bool exists() const { return !edits.empty() || change; }
};

enum class SuppressionKind : std::uint8_t { None, Baseline, RuleException, AllowComment };

struct MissingLink;
struct NamedScc;

struct Finding {
  std::string rule;  ///< The name of a rule or of a built-in check.
  Severity severity = Severity::Error;
  Location location;
  std::string message;  ///< Without the rule's name. Files appear by File::name.
  std::vector<Note> notes;
  /// The real paths of every file on the chain, the finding's own among them. See also
  /// check/participants.h.
  std::vector<std::string> touched;
  Identity identity;
  bool inactive = false;
  /// The finding reports that something could not be checked. As an error it means exit code 2, and
  /// it cannot be suppressed.
  bool isGap = false;
  /// A suppressed finding fails nothing, and only formats that can mark it show it.
  SuppressionKind suppression = SuppressionKind::None;
  std::string justification;  ///< The reason given for the suppression.
  Fix fix;
  /// If not 0, the finding is not reported: the closing line counts that many includes instead.
  std::uint64_t countedIncludes = 0;
  /// Every file that the finding's file includes, directly or not, contributes to the finding.
  bool spansIncludes = false;
  /// A rule with `symbols` made the finding, about a use and not about an include.
  bool isAboutUse = false;
  /// Null unless the finding is about a cycle. See check/cycle_findings.h.
  std::shared_ptr<const NamedScc> scc;
  /// Null unless the finding is about a link. See check/links/missing_links.h.
  std::shared_ptr<const MissingLink> link;
  /// Whether this is a fault is unknown. It is not reported, nor is its allow comment as unused.
  bool isUndecided = false;
};

}  // namespace layerlint
