#include "cli/command.h"
#include "cli/ignored_flags.h"
#include "lsp/serve.h"
#include "support/error.h"

namespace layerlint::cli {
namespace {

class LspCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(settings_.options);
    flags.insert(
        flags.end(),
        {{"--warnings-as-errors", "", "Show warnings as errors", &settings_.warningsAsErrors},
         {"--warnings-only", "", "Show errors as warnings", &settings_.warningsOnly},
         {"--clientProcessId", "PID", "End when this process does", &clientProcess_},
         {"--stdio", "", "Ignored: there is no other transport", &isStdio_}});
    ignored_.addTo(flags);
    return flags;
  }

  int run() override {
    if (settings_.warningsAsErrors && settings_.warningsOnly) {
      throw Error("--warnings-as-errors and --warnings-only contradict each other; give one");
    }
    return lsp::serve(std::move(settings_), clientProcess_);
  }

 private:
  lsp::Settings settings_;
  unsigned clientProcess_ = 0;
  bool isStdio_ = false;
  IgnoredFlags ignored_;
};

}  // namespace

std::unique_ptr<Subcommand> makeLspCommand() {
  return std::make_unique<LspCommand>();
}

}  // namespace layerlint::cli
