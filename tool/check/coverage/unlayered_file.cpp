#include "check/check_functions.h"
#include "check/file_sets.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnlayeredFiles(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<bool> layered(graph.files().size());
  for (const Layer& layer : context.rules.layers) {
    for (const FileId file : context.sets.of(layer.files).files) layered[file] = true;
  }
  std::vector<Finding> findings;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (layered[id] || !file.isProject()) continue;
    findings.push_back(
        {.location = {file.path, {1, 1}},
         .message = concat(file.name, " is in no layer; add it to one, or to 'exclude'"),
         .identity = {.subject = file.name}});
  }
  return findings;
}

}  // namespace layerlint
