#include "lsp/publisher.h"

#include "lsp/diagnostics.h"

namespace layerlint::lsp {
namespace {

std::map<std::string, Publication> publicationsOf(const Analysis& analysis,
                                                  const Documents& documents,
                                                  std::string_view folderUri) {
  std::map<std::string, Publication> publications;
  Places places(documents);
  for (const auto& [uri, document] : documents.all()) {
    Publication& publication = publications[uri] = {.version = document.version};
    for (Mark& mark : marksIn(document, analysis, places)) {
      publication.diagnostics.push_back(std::move(mark.diagnostic));
    }
  }
  for (const auto& [location, message] : analysis.configErrors) {
    publications[places.uriOf(location.path, folderUri)].diagnostics.push_back(
        {.range = places.rangeOf(location), .message = message});
  }
  return publications;
}

}  // namespace

void Publisher::publish(const Analysis& analysis, const Documents& documents,
                        std::string_view folderUri) {
  sendMessages(analysis);
  std::map<std::string, Publication> current = publicationsOf(analysis, documents, folderUri);
  for (const auto& [uri, document] : documents.all()) {
    if (documents.isAnalysed(document)) continue;
    const auto before = published_.find(uri);
    const bool isSameText =
        before != published_.end() && before->second.version == document.version;
    current[uri] = isSameText ? before->second : Publication{document.version};
  }
  for (const auto& [uri, publication] : published_) {
    if (!current.contains(uri)) send_(diagnosticsNotification(uri, {}));
  }
  for (const auto& [uri, publication] : current) {
    const auto before = published_.find(uri);
    if (before == published_.end() || before->second != publication || awaited_.contains(uri)) {
      send_(diagnosticsNotification(uri, publication));
    }
  }
  published_ = std::move(current);
  awaited_.clear();
}

void Publisher::sendMessages(const Analysis& analysis) {
  // Each warning is shown once, until an analysis of saved files has none.
  if (analysis.warnings.empty() && analysis.isOfSavedFiles) warnings_.clear();
  for (const std::string& warning : analysis.warnings) {
    if (warnings_.insert(warning).second) send_(showNotification(Level::Warning, warning));
  }
  for (const std::string& notice : analysis.notices) {
    if (!notices_.contains(notice)) send_(logNotification(Level::Information, notice));
  }
  notices_ = {analysis.notices.begin(), analysis.notices.end()};
}

}  // namespace layerlint::lsp
