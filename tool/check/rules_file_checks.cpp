#include "check/rules_file_checks.h"

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnlayeredFiles(const CheckContext& subject, FileSets& sets) {
  const Graph& graph = subject.graph;
  std::vector<bool> layered(graph.files().size());
  for (const Layer& layer : subject.rules.layers) {
    for (const FileId file : sets.of(layer.files).files) layered[file] = true;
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

std::vector<Finding> findUnusedExceptions(const CheckContext& subject,
                                          const std::vector<const Suppression*>& unused) {
  std::vector<Finding> findings;
  findings.reserve(unused.size());
  for (const Suppression* excuse : unused) {
    const bool isComment = excuse->kind == SuppressionKind::AllowComment;
    findings.push_back(
        {.location = excuse->location,
         .message = concat(isComment ? "this allow comment for '" : "this exception to '",
                           excuse->rule, "' excuses nothing; remove it"),
         .identity = {.subject = std::string(pathFrom(subject.graph.root, excuse->location.path)),
                      .object = concat(excuse->rule, " -- ", excuse->reason)}});
  }
  return findings;
}

}  // namespace layerlint
