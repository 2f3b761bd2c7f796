#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// The result of compiling one header alone with Clang.
struct HeaderParse {
  enum class Outcome : std::uint8_t {
    Compiles,
    Fails,
    FailsThroughOther,  ///< A project header that it includes fails alone, and that is the cause.
    Inconclusive,       ///< It cannot compile here whatever precedes it.
  };

  /// `using namespace NAME;` at namespace scope.
  struct Using {
    Location location;
    std::string name;
  };

  FileId header = kNone;
  Outcome outcome = Outcome::Compiles;
  FileId flagsSource = kNone;  ///< The source whose flags were used; kNone for borrowed flags.
  Diagnostic error;            ///< The first error.
  Position entry;              ///< The place in the header from which Clang came to the error.
  /// The header's own, and those of the .inl and .inc files that it reads.
  std::vector<Using> usings;
};

struct ParseEvidence {
  std::vector<HeaderParse> headers;
};

}  // namespace layerlint
