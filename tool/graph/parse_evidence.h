#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// What Clang made of a header that it was given alone.
struct HeaderParse {
  enum class Outcome : std::uint8_t {
    Compiles,
    Fails,
    FailsThroughOther,  ///< A project header that it includes fails alone, and that is the cause.
    Unjudged,           ///< It cannot compile here whatever precedes it.
  };

  /// `using namespace NAME;` at namespace scope.
  struct Using {
    Location location;
    std::string name;
  };

  FileId header = kNone;
  Outcome outcome = Outcome::Compiles;
  FileId lender = kNone;      ///< The source whose flags it was given, if one reads it.
  Diagnostic error;           ///< The first.
  Position entry;             ///< The place in the header from which Clang came to the error.
  std::vector<Using> usings;  ///< Its own, and those of the .inl and .inc files that it reads.
};

struct ParseEvidence {
  std::vector<HeaderParse> headers;
};

}  // namespace layerlint
