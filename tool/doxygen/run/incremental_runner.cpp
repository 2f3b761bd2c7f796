#include "doxygen/run/incremental_runner.h"

#include <algorithm>
#include <unordered_set>

#include "doxygen/minimize.h"
#include "support/binary.h"
#include "support/parallel.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Kind = MinimizedLine::Kind;

/// Bounds Doxygen's memory.
constexpr std::size_t kLargestBatch = 2000;
/// Below this, another process costs more than it saves.
constexpr std::size_t kSmallestBatch = 500;
/// A macro include may bring the macro of another, and so on.
constexpr int kMostRounds = 8;

/// Includes that Doxygen is sure to list as unresolved: no branch or section holds them, and no
/// file fits them. Looking for them would be half of its work, so the copy leaves them out.
std::vector<std::string_view> foregoneIncludes(const Source& source,
                                               const std::vector<MinimizedLine>& lines) {
  std::vector<std::string_view> foregone;
  bool inGuard = !guardOf(lines).empty();
  int depth = 0;
  for (const MinimizedLine& line : lines) {
    if (line.kind == Kind::Section) break;
    if (line.kind == Kind::If) ++depth;
    if (line.kind == Kind::Else || line.kind == Kind::EndIf) inGuard &= depth > 1;
    if (line.kind == Kind::EndIf) --depth;
    if (line.kind == Kind::Include && depth == (inGuard ? 1 : 0) &&
        std::ranges::binary_search(source.strangers, line.name())) {
      foregone.push_back(line.name());
    }
  }
  std::ranges::sort(foregone);
  foregone.erase(std::ranges::unique(foregone).begin(), foregone.end());
  return foregone;
}

/// Empty if there is nothing to ask Doxygen.
std::string loneText(const std::vector<MinimizedLine>& lines,
                     const std::vector<std::string_view>& foregone) {
  std::string text;
  bool includes = false;
  for (const MinimizedLine& line : lines) {
    if (line.kind == Kind::Define ||
        (line.kind == Kind::Include && std::ranges::binary_search(foregone, line.name()))) {
      continue;
    }
    includes |= line.kind == Kind::Include || line.kind == Kind::MacroInclude;
    text += line.text;
    text += '\n';
  }
  return includes ? text : std::string();
}

std::string jointText(const MinimizedSource& skeleton, const MacroUse& use) {
  std::string text;
  std::string_view tested;
  for (const MinimizedLine& line : parseMinimized(skeleton.text)) {
    // What looks like a guard changes how Doxygen treats the definitions after it.
    if (line.kind != Kind::Define || use.matters(line.name()) ||
        tested.find(line.name()) != std::string_view::npos) {
      text += line.text;
      text += '\n';
    }
    tested = line.kind == Kind::If ? line.operand : std::string_view();
  }
  return text;
}

}  // namespace

IncrementalRunner::IncrementalRunner(const RunSettings& settings, Sources& sources,
                                     Answers remembered, unsigned jobs, Monitor& monitor)
    : settings_(settings),
      sources_(sources),
      jobs_(std::max(jobs, 1U)),
      monitor_(monitor),
      answers_(std::move_iterator(remembered.begin()), std::move_iterator(remembered.end())) {}

Output IncrementalRunner::run() {
  for (int round = 0; round < kMostRounds; ++round) {
    sources_.findCandidates();
    askDoxygen();
    if (!learnComputedSpellings()) break;
  }
  return assemble();
}

std::uint64_t IncrementalRunner::hashOfCopy(SourceId id, const std::string& text) const {
  const Source& source = sources_[id];
  BinaryWriter writer;
  writer(settings_.hash, source.skeleton.path, text, source.detours);
  for (const SourceId candidate : source.candidates) writer(sources_[candidate].skeleton.path);
  return hashOf(writer.take());
}

std::vector<Batch> IncrementalRunner::planLoneFiles(const MacroUse& use) {
  Batch open;
  bool isFirst = true;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    if (!sources_.isSubject(id) || use.dependent[id]) continue;
    const std::vector<MinimizedLine> lines = parseMinimized(sources_[id].skeleton.text);
    foregone_[id] = foregoneIncludes(sources_[id], lines);
    std::string text = loneText(lines, foregone_[id]);
    keys_[id] = hashOfCopy(id, text);
    // One file is always given to Doxygen, so that a broken one shows in any project.
    if (!std::exchange(isFirst, false) && text.empty()) answers_[keys_[id]].known = true;
    if (!answers_.contains(keys_[id])) open.emplace_back(id, std::move(text));
  }
  const std::size_t count = std::max((open.size() + kLargestBatch - 1) / kLargestBatch,
                                     std::min<std::size_t>(jobs_, open.size() / kSmallestBatch));
  std::vector<Batch> batches(count);
  for (std::size_t at = 0; at < open.size(); ++at) {
    batches[at * count / open.size()].push_back(std::move(open[at]));
  }
  return batches;
}

Batch IncrementalRunner::planDependentFiles(const MacroUse& use) {
  std::vector<SourceId> members;
  std::vector<bool> isMember(keys_.size());
  const auto add = [&](SourceId id) {
    if (!isMember[id]) members.push_back(id);
    isMember[id] = true;
  };
  for (SourceId id = 0; id < keys_.size(); ++id) {
    // The configuration headers of a library can keep Doxygen busy for minutes.
    if (use.dependent[id] && sources_.isSubject(id) && !sources_[id].isExcluded) add(id);
  }
  const std::vector<SourceId> subjects = members;
  for (std::size_t next = 0; next < members.size();) {
    for (const SourceId candidate : sources_[members[next++]].candidates) {
      if (use.carrier[candidate]) add(candidate);
    }
  }
  Batch batch;
  std::vector<std::uint64_t> hashes;
  std::ranges::sort(members);
  for (const SourceId id : members) {
    batch.emplace_back(id, jointText(sources_[id].skeleton, use));
    hashes.push_back(hashOfCopy(id, batch.back().second));
  }
  const std::uint64_t whole = hashOf(toBytes(hashes));
  bool remembered = true;
  for (const SourceId id : subjects) {
    keys_[id] = hashOf(toBytes(whole, sources_[id].skeleton.path));
    remembered &= answers_.contains(keys_[id]);
  }
  return remembered ? Batch() : std::move(batch);
}

void IncrementalRunner::askDoxygen() {
  const MacroUse use = findMacroUse(sources_, settings_.predefined);
  keys_.assign(sources_.all().size(), 0);
  foregone_.assign(keys_.size(), {});
  std::vector<Batch> batches = planLoneFiles(use);
  Batch joint = planDependentFiles(use);
  const bool hasJoint = !joint.empty();
  if (hasJoint) batches.insert(batches.begin(), std::move(joint));
  usedKeys_.insert(usedKeys_.end(), keys_.begin(), keys_.end());
  if (batches.empty()) return;

  // Doxygen parses every entry anew for each file.
  std::vector<std::string> predefined = settings_.predefined;
  std::erase_if(predefined,
                [&](const std::string& entry) { return !use.matters(macroName(entry)); });
  const Monitor::Step step(monitor_, "run Doxygen");
  monitor_.progress("running Doxygen", 0, 0);
  std::vector<std::vector<Answer>> results(batches.size());
  parallelFor(batches.size(), jobs_, [&](std::size_t batch, unsigned) {
    results[batch] = runBatch(settings_.program, batches[batch], sources_, predefined,
                              hasJoint && batch == 0 ? Headers::Opened : Headers::OnlyFound);
  });
  std::size_t given = 0;
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    given += batches[batch].size();
    for (std::size_t at = 0; at < batches[batch].size(); ++at) {
      const SourceId id = batches[batch][at].first;
      const bool onlyCarries = hasJoint && batch == 0 && !use.dependent[id];
      if (keys_[id] != 0 && !onlyCarries) answers_[keys_[id]] = std::move(results[batch][at]);
    }
  }
  monitor_.count("files given to Doxygen", given);
}

bool IncrementalRunner::learnComputedSpellings() {
  bool learned = false;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    if (keys_[id] == 0 || !sources_[id].hasMacroInclude) continue;
    const std::vector<MinimizedLine> lines = parseMinimized(sources_[id].skeleton.text);
    std::unordered_set<std::string_view> written;
    for (const MinimizedLine& line : lines) {
      if (line.kind <= Kind::MacroInclude) written.insert(line.name());
    }
    for (const Answer::Item& item : answers_.at(keys_[id]).includes) {
      if (!written.contains(item.spelling))
        learned |= sources_.addComputedSpelling(id, item.spelling);
    }
  }
  return learned;
}

Output IncrementalRunner::assemble() const {
  std::unordered_map<std::uint64_t, DocumentId> byPathHash;
  for (SourceId id = 0; id < keys_.size(); ++id) {
    byPathHash.emplace(hashOf(sources_[id].skeleton.path), id);
  }
  Output output;
  output.documents.resize(keys_.size());
  for (SourceId id = 0; id < keys_.size(); ++id) {
    Document& document = output.documents[id];
    document.path = sources_[id].realPath;
    if (keys_[id] == 0) continue;
    const Answer& answer = answers_.at(keys_[id]);
    if (!answer.known) continue;
    document.coverage = Completeness::Listed;
    document.includes.reserve(foregone_[id].size() + answer.includes.size());
    for (const std::string_view spelling : foregone_[id])
      document.includes.push_back({std::string(spelling)});
    for (const Answer::Item& item : answer.includes) {
      const auto target = byPathHash.find(item.target);
      document.includes.push_back(
          {item.spelling, target == byPathHash.end() ? kNone : target->second});
    }
  }
  return output;
}

Answers IncrementalRunner::takeAnswers() {
  Answers used;
  for (const std::uint64_t key : usedKeys_) {
    if (auto node = answers_.extract(key)) used.emplace_back(key, std::move(node.mapped()));
  }
  return used;
}

}  // namespace layerlint::doxygen
