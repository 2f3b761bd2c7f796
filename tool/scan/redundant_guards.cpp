#include "scan/redundant_guards.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "source/tokens.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// "X" for `#ifndef X` and `#if !defined(X)` or, if `negates` is false, for their opposites.
std::string_view testedMacroOf(std::string_view directive, bool negates) {
  const std::string_view keyword = negates ? "#ifndef " : "#ifdef ";
  if (directive.starts_with(keyword)) return leadingIdentifier(directive.substr(keyword.size()));
  if (!directive.starts_with("#if ") || directive.find("defined") == std::string_view::npos)
    return {};
  std::vector<Token> tokens = tokenize(directive.substr(3));
  std::erase_if(tokens, [](const Token& token) { return token.is("(") || token.is(")"); });
  const bool isTest = tokens.size() == (negates ? 3 : 2) && tokens[0].is("!") == negates &&
                      tokens[tokens.size() - 2].is("defined");
  return isTest ? tokens.back().text : std::string_view();
}

/// The macro whose being undefined is the arm's only condition; empty if there is none.
std::string_view negatedMacroOf(const SourceText& text, std::uint32_t arm) {
  if (arm == kNone || text.branches[arm].never) return {};
  const Branch& branch = text.branches[arm];
  if (branch.directive != "#else") return testedMacroOf(branch.directive, true);
  const auto isEarlierArm = [&](const Branch& other) { return other.group == branch.group; };
  const bool followsIf = std::none_of(&text.branches[branch.group] + 1, &branch, isEarlierArm);
  return followsIf ? testedMacroOf(text.branches[branch.group].directive, false) : "";
}

/// Whether the include set proves that an arm is entered, by an include that it takes there.
bool enters(const IncludeSet& includeSet, const SourceText& text, std::uint32_t arm) {
  // The file's own guard is an arm if a directive stands outside it.
  if (!text.guardMacro().empty() && negatedMacroOf(text, arm) == text.guardMacro()) {
    arm = text.branches[arm].parent;
  }
  return arm == kNone || std::ranges::any_of(includeSet.edges, [&](const Edge& edge) {
           std::uint32_t around = edge.line == kNone ? kNone : text.includes[edge.line].branch;
           while (around != kNone && around != arm) around = text.branches[around].parent;
           return around == arm;
         });
}

class GuardedLineFinder {
 public:
  GuardedLineFinder(const Results& results, const ProjectTree& tree)
      : results_(results),
        tree_(tree),
        includeSets_(results.includeSets),
        isRead_(results.disk.files.size()) {
    for (const std::uint32_t file : results.readFiles) isRead_[file] = true;
  }

  bool counts(std::uint32_t includeSet) const {
    return scan::counts(includeSets_, includeSet, isRead_[includeSets_.all[includeSet].file]);
  }

  struct Guarded {
    std::uint32_t target = kNone;
    bool isTaken = false;  ///< By some include set.
  };
  using Lines = std::map<std::uint32_t, Guarded>;

  /// By file, the lines that lie in a test of their header's guard.
  std::unordered_map<std::uint32_t, Lines> find() {
    for (std::uint32_t index = 0; index < includeSets_.all.size(); ++index) {
      const IncludeSet& includeSet = includeSets_.all[index];
      const SourceText* text = record(includeSet.file).text.get();
      if (text == nullptr || text->branches.empty() || !counts(index) ||
          !tree_.owns(record(includeSet.file).path)) {
        continue;
      }
      for (const Edge& edge : includeSet.edges) consider(includeSet.file, edge, true);
    }
    for (const Guess& guess : results_.guesses) consider(guess.file, guess.edge, false);
    return std::move(lines_);
  }

 private:
  const FileRecord& record(std::uint32_t file) const { return *results_.disk.files[file]; }

  void consider(std::uint32_t file, Edge edge, bool isTaken) {
    const SourceText& text = *record(file).text;
    const SourceText* header = record(edge.target).text.get();
    if (edge.line == kNone || header == nullptr || header->guardMacro().empty() ||
        negatedMacroOf(text, text.includes[edge.line].branch) != header->guardMacro()) {
      return;
    }
    // If the header was never entered, something else defined the macro in order to keep it out.
    const std::vector<std::uint32_t>& guardedFiles = filesGuardedBy(header->guardMacro(), file);
    if (!std::ranges::binary_search(guardedFiles, edge.target)) return;
    // If several headers share the guard, each command may resolve the line to a different one.
    if (guardedFiles.size() > 1 && !liesBeside(file, edge)) return;
    Guarded& line = lines_[file][edge.line];
    line = {edge.target, line.isTaken || isTaken};
  }

  bool liesBeside(std::uint32_t file, Edge edge) const {
    const IncludeLine& line = record(file).text->includes[edge.line];
    return line.form == IncludeLine::Form::Quoted &&
           normalPath(joinPath(parentPath(record(file).path), line.spelling)) ==
               record(edge.target).path;
  }

  /// The files with that guard which a reader of `includer` may have entered. Sorted.
  const std::vector<std::uint32_t>& filesGuardedBy(std::string_view macro, std::uint32_t includer) {
    const bool isRead = isRead_[includer];
    auto& byGuard = isRead ? readByGuard_ : enteredByGuard_;
    if (!byGuard.empty()) return byGuard[macro];
    std::vector<bool> isEntered = isRead_;
    for (std::uint32_t index = 0; !isRead && index < includeSets_.all.size(); ++index) {
      if (includeSets_.all[index].isEntered && counts(index)) {
        isEntered[includeSets_.all[index].file] = true;
      }
    }
    for (std::uint32_t file = 0; file < isEntered.size(); ++file) {
      if (isEntered[file] && record(file).text != nullptr) {
        byGuard[record(file).text->guardMacro()].push_back(file);
      }
    }
    return byGuard[macro];
  }

  const Results& results_;
  const ProjectTree& tree_;
  const IncludeSets& includeSets_;
  std::vector<bool> isRead_;
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> readByGuard_;
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> enteredByGuard_;
  std::unordered_map<std::uint32_t, Lines> lines_;
};

}  // namespace

RedundantGuards::RedundantGuards(const Results& results, const ProjectTree& tree)
    : includeSets_(results.includeSets) {
  GuardedLineFinder finder(results, tree);
  const auto guarded = finder.find();
  for (std::uint32_t index = 0; !guarded.empty() && index < includeSets_.all.size(); ++index) {
    const IncludeSet& includeSet = includeSets_.all[index];
    const auto lines = guarded.find(includeSet.file);
    if (lines == guarded.end() || !includeSet.isEntered || !finder.counts(index)) continue;
    const SourceText& text = *results.disk.files[includeSet.file]->text;
    std::vector<Edge>& edges = completed_[index] = includeSet.edges;
    for (const auto& [line, header] : lines->second) {
      if (std::ranges::binary_search(includeSet.edges, line, {}, &Edge::line) ||
          !enters(includeSet, text, text.branches[text.includes[line].branch].parent)) {
        continue;
      }
      edges.push_back({line, header.target});
      if (!header.isTaken) onlySkipped_.emplace(includeSet.file, line);
    }
    std::ranges::sort(edges);
  }
}

const std::vector<Edge>& RedundantGuards::edgesOf(std::uint32_t includeSet) const {
  const auto found = completed_.find(includeSet);
  return found != completed_.end() ? found->second : includeSets_.all[includeSet].edges;
}

}  // namespace layerlint::scan
