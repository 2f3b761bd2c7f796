#pragma once

#include "pipeline/options.h"

namespace layerlint::lsp {

/// What the command line says.
struct Settings {
  Options options;
  bool warningsAsErrors = false;
  bool warningsOnly = false;
};

}  // namespace layerlint::lsp
