#include <llvm/Support/JSON.h>

#include "cli/command.h"
#include "cli/console.h"
#include "pipeline/pipeline.h"

namespace layerlint::cli {
namespace {

std::string asUtf8(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

/// The project's files, and the outside headers through which an include comes back to them.
std::vector<bool> filesToFollow(const Graph& graph) {
  std::vector<bool> isFollowed(graph.files().size());
  std::vector<FileId> waiting;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    if (graph.file(id).isProject()) waiting.push_back(id);
  }
  while (!waiting.empty()) {
    const FileId id = waiting.back();
    waiting.pop_back();
    if (isFollowed[id]) continue;
    isFollowed[id] = true;
    for (const IncludeId include : graph.file(id).includedBy) {
      waiting.push_back(graph.include(include).from);
    }
  }
  return isFollowed;
}

std::string graphAsJson(const Graph& graph) {
  const std::vector<bool> isFollowed = filesToFollow(graph);
  std::vector<bool> isShown = isFollowed;
  llvm::json::Array includes;
  for (const Include& include : graph.includes()) {
    llvm::json::Array witnesses;
    if (include.seenByCompiler()) witnesses.push_back("compiler");
    if (include.seenByDoxygen) witnesses.push_back("doxygen");
    if (witnesses.empty() && include.standing == Standing::Inferred)
      witnesses.push_back("borrowed");
    if (witnesses.empty() || !isFollowed[include.from] ||
        !(graph.file(include.from).isProject() || isFollowed[include.to])) {
      continue;
    }
    isShown[include.to] = true;
    includes.push_back(llvm::json::Object{{"from", asUtf8(graph.file(include.from).name)},
                                          {"to", asUtf8(graph.file(include.to).name)},
                                          {"line", graph.locationOf(include).position.line},
                                          {"seen_by", std::move(witnesses)}});
  }
  llvm::json::Array files;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    if (isShown[id]) files.push_back(llvm::json::Object{{"path", asUtf8(graph.file(id).name)}});
  }
  std::string text;
  llvm::raw_string_ostream(text) << llvm::json::Value(llvm::json::Object{
      {"version", 1}, {"files", std::move(files)}, {"includes", std::move(includes)}});
  return text + '\n';
}

class GraphCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.push_back({"--format", "FORMAT", "How to print the graph", &format_, {"json"}});
    flags.push_back({"-o,--output", "FILE", "Write to this file", &output_});
    return flags;
  }

  int run() override {
    ProgressLine progress;
    Pipeline pipeline(options_, findWorkspace(options_, RulesFile::Optional));
    const Observation seen = pipeline.observe(progress.monitor());
    progress.clear();
    writeResult(output_, graphAsJson(seen.graph));
    printNotices(seen.notices);
    if (!seen.graph.gaps.empty()) throw Error(seen.graph.gaps);
    return kPassed;
  }

 private:
  Options options_;
  std::string format_ = "json";
  std::string output_;
};

}  // namespace

std::unique_ptr<Subcommand> makeGraphCommand() {
  return std::make_unique<GraphCommand>();
}

}  // namespace layerlint::cli
