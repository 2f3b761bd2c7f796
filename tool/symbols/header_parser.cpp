#include "symbols/header_parser.h"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <set>

#include "support/parallel.h"
#include "symbols/flag_chooser.h"

namespace layerlint {
namespace {

using Outcome = HeaderParse::Outcome;

class HeaderParser {
 public:
  HeaderParser(const scan::Scanned& scanned, const ParseRequest& request, ParseStore& store,
               Monitor& monitor)
      : scanned_(scanned),
        graph_(scanned.graph),
        request_(request),
        store_(store),
        monitor_(monitor),
        chooser_(scanned) {}

  ParseEvidence run() {
    update(request_.headers);
    // Whether a header causes its error depends on the headers that it includes, so those are
    // parsed too, requested or not.
    std::vector<FileId> errorHeaders;
    for (const FileId header : request_.headers) {
      if (const ParseRecord* record = recordOf(header)) {
        std::ranges::copy(headersInError(header, *record), std::back_inserter(errorHeaders));
      }
    }
    update(errorHeaders);
    monitor_.count("headers parsed", parsed_);

    ParseEvidence evidence;
    for (const FileId header : request_.headers) {
      if (const ParseRecord* record = recordOf(header)) {
        evidence.headers.push_back(describe(header, *record));
      }
    }
    return evidence;
  }

 private:
  const ParseRecord* recordOf(FileId header) const { return store_.find(graph_.file(header).path); }

  void update(const std::vector<FileId>& headers) {
    std::vector<std::pair<FileId, FlagChooser::Choice>> stale;
    for (const FileId header : headers) {
      if (!isCurrent_.insert(header).second) continue;
      const FlagChooser::Choice choice = chooser_.choose(header);
      const ParseRecord* record = recordOf(header);
      if (record == nullptr || record->isQuick || record->flagsKey != choice.key ||
          !store_.holds(*record)) {
        stale.emplace_back(header, choice);
      }
    }
    std::size_t done = 0;
    parallelFor(stale.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
      parseAlone(graph_.file(stale[index].first).path, stale[index].second);
      const std::lock_guard lock(mutex_);
      monitor_.progress("parsing headers", ++done, stale.size());
    });
    parsed_ += done;
  }

  void parseAlone(const std::string& path, const FlagChooser::Choice& choice) {
    const CompileFlags flags = chooser_.flagsOf(choice);
    // The index takes a header that no command reads from this parse.
    const IndexScope scope = {store_.table(), request_.fragments, {path}};
    ParseJob job = {
        .header = path,
        .flags = flags,
        .toolchain = chooser_.toolchainOf(choice),
        .overlays = scanned_.overlays,
        .scope = request_.indexesUnread && choice.flagsSource == kNone ? &scope : nullptr};
    ParseResult result = parse(job);
    ParseRecord record = {
        .path = path,
        .flagsKey = choice.key,
        .flagsSource = choice.flagsSource == kNone ? "" : graph_.file(choice.flagsSource).path,
        .error = std::move(result.firstError),
        .usings = std::move(result.usings),
        .symbols = std::move(result.symbols)};
    if (job.scope != nullptr) record.scope = {store_.table().add(path)};
    if (record.error.kind == ParseError::Kind::Code && !record.flagsSource.empty()) {
      job.header = record.flagsSource;
      ParseResult inSource = parse(job);
      record.failsInSourceToo =
          std::ranges::count(inSource.errors, record.error.where) != 0 &&
          (!record.error.lacksDeclaration || inSource.firstError.kind == ParseError::Kind::Setting);
      std::ranges::move(inSource.inputs, std::back_inserter(result.inputs));
      // In the source, using-directives also resolve for namespaces that the header alone lacks.
      std::ranges::copy_if(inSource.usings, std::back_inserter(record.usings),
                           [&](const auto& directive) { return directive.first.path == path; });
    }
    const std::lock_guard lock(mutex_);
    store_.put(std::move(record), result.inputs);
  }

  /// The other project headers on the include stack of the error, or of one of its notes.
  std::vector<FileId> headersInError(FileId header, const ParseRecord& record) const {
    std::vector<FileId> errorHeaders;
    if (record.error.kind != ParseError::Kind::Code || record.failsInSourceToo) return errorHeaders;
    const bool isOwn = record.error.where.path == record.path;
    for (const auto* stack : {&record.error.includeStack, &record.error.noteStacks}) {
      for (const StoredLocation& where : *stack) {
        const FileId file = graph_.findPath(where.path);
        if (!isOwn && file != kNone && file != header && request_.standsAlone(file)) {
          errorHeaders.push_back(file);
        }
      }
    }
    return errorHeaders;
  }

  static bool passesThrough(const ParseError& error, const std::string& path) {
    return std::ranges::count(error.includeStack, path, &StoredLocation::path) != 0;
  }

  /// Clang needs a compiled interface for an import, and the parse has none.
  bool leadsToImport(FileId header) const {
    std::set<FileId> visited = {header};
    for (std::vector<FileId> waiting = {header}; !waiting.empty();) {
      const File& file = graph_.file(waiting.back());
      waiting.pop_back();
      for (const IncludeId id : file.includes) {
        const Include& include = graph_.include(id);
        if (include.status > EdgeStatus::Inferred) continue;
        if (include.isImport()) return true;
        if (visited.insert(include.to).second) waiting.push_back(include.to);
      }
    }
    return false;
  }

  /// Whether the error may come from the environment instead of the header. With borrowed flags, a
  /// header that an inactive branch includes may be meant for another platform.
  bool isInconclusive(FileId header, const ParseRecord& record) const {
    const auto isInactive = [&](IncludeId id) {
      return graph_.include(id).status == EdgeStatus::Inactive;
    };
    return record.error.kind == ParseError::Kind::Setting || record.failsInSourceToo ||
           leadsToImport(header) ||
           (record.flagsSource.empty() &&
            std::ranges::any_of(graph_.file(header).includedBy, isInactive));
  }

  Outcome outcomeOf(FileId header, const ParseRecord& record) const {
    if (record.error.kind == ParseError::Kind::None) return Outcome::Compiles;
    if (isInconclusive(header, record)) return Outcome::Inconclusive;
    for (const FileId errorHeader : headersInError(header, record)) {
      const ParseRecord* other = recordOf(errorHeader);
      // In an include cycle, each header could otherwise be blamed on the other.
      if (other == nullptr || other->error.kind == ParseError::Kind::None ||
          passesThrough(other->error, record.path)) {
        continue;
      }
      if (other->error.where == record.error.where || passesThrough(record.error, other->path)) {
        return isInconclusive(errorHeader, *other) ? Outcome::Inconclusive
                                                   : Outcome::FailsThroughOther;
      }
    }
    return Outcome::Fails;
  }

  /// The position in the header that leads to the error: the error itself, else the instantiation
  /// of the faulty template, else the include.
  static Position entryOf(const ParseRecord& record) {
    const ParseError& error = record.error;
    if (error.where.path == record.path) return error.where.position;
    if (const auto note = std::ranges::find(error.notes, record.path, &StoredLocation::path);
        note != error.notes.end()) {
      return note->position;
    }
    const auto include = std::ranges::find(error.includeStack, record.path, &StoredLocation::path);
    return include != error.includeStack.end() ? include->position : Position{1, 1};
  }

  HeaderParse describe(FileId header, const ParseRecord& record) const {
    HeaderParse parse = {
        .header = header,
        .outcome = outcomeOf(header, record),
        .flagsSource = record.flagsSource.empty() ? kNone : graph_.findPath(record.flagsSource),
        .error = {record.error.where.location(), record.error.message},
        .entry = entryOf(record)};
    for (const auto& [where, name] : record.usings) {
      const FileId file = graph_.findPath(where.path);
      if (file == header ||
          (file != kNone && graph_.file(file).isProject() && !request_.standsAlone(file))) {
        parse.usings.push_back({where.location(), name});
      }
    }
    return parse;
  }

  const scan::Scanned& scanned_;
  const Graph& graph_;
  const ParseRequest& request_;
  ParseStore& store_;
  Monitor& monitor_;
  FlagChooser chooser_;
  std::set<FileId> isCurrent_;
  std::size_t parsed_ = 0;
  std::mutex mutex_;
};

}  // namespace

ParseEvidence parseHeaders(const scan::Scanned& scanned, const ParseRequest& request,
                           ParseStore& store, Monitor& monitor) {
  return HeaderParser(scanned, request, store, monitor).run();
}

}  // namespace layerlint
