#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "lsp/analyser.h"
#include "lsp/documents.h"

namespace layerlint::lsp {

/// Sends the client the diagnostics and messages that have changed since the last analysis.
class Publisher {
 public:
  using Sender = std::function<void(const std::string& body)>;

  explicit Publisher(Sender send) : send_(std::move(send)) {}

  /// Files that are not open get URIs in the manner of `folderUri`.
  void publish(const Analysis& analysis, const Documents& documents, std::string_view folderUri);

  /// Sends a file's diagnostics next time even if they are the same: a client may wait for them.
  void repeat(const std::string& uri) { awaited_.insert(uri); }

 private:
  void sendMessages(const Analysis& analysis);

  Sender send_;
  std::map<std::string, Publication> published_;  ///< By URI.
  std::set<std::string> awaited_;
  std::set<std::string> warnings_;
  std::set<std::string> notices_;
};

}  // namespace layerlint::lsp
