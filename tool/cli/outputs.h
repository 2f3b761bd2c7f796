#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "pipeline/pipeline.h"
#include "report/formats.h"

namespace layerlint::cli {

/// Where findings go and how they look, as the user gave it.
struct OutputOptions {
  std::string format = "text";
  std::string file;
  std::vector<std::string> reports;  ///< "FORMAT=FILE"
  bool absolutePaths = false;
  std::string colour = "auto";
};

std::vector<Flag> outputFlags(OutputOptions& options,
                              std::vector<std::string> formats = formatNames());

/// The real paths of the files that can affect the findings of every source.
std::vector<std::string> settingsFiles(const Options& options, const Workspace& workspace,
                                       const Rules& rules);

/// The main output and each --report.
class Outputs {
 public:
  /// Throws Error for a mistake in the options, before any work is done.
  explicit Outputs(OutputOptions options, const std::vector<std::string>& formats = formatNames());

  /// Throws Error if an output would replace one of these real paths, a source or a baseline.
  void protect(const std::vector<std::string>& inputs) const;

  /// Writes every output that can be written, and then throws Error for the others.
  void write(Report& report) const;
  /// The same for other formats than those of findings. `report` is given each output's style.
  void write(Report& report,
             const std::function<std::string(std::string_view format)>& render) const;

 private:
  struct Output {
    std::string format;
    std::string file;  ///< As given. Empty for stdout.
    std::string path;  ///< Real.
  };

  void add(const std::string& format, const std::string& file);

  OutputOptions options_;
  std::vector<Output> outputs_;
};

}  // namespace layerlint::cli
