#include "doxygen/run/macro_use.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "doxygen/minimize.h"
#include "graph/source_text.h"

namespace layerlint::doxygen {
namespace {

using Kind = MinimizedLine::Kind;

/// An arm's condition, or the text of a macro include.
struct Test {
  std::string_view text;
  std::uint32_t previous = kNone;  ///< The arm before it, or else the one around it.
  bool isGuard = false;
  bool visited = false;
};

struct Definition {
  SourceId source = kNone;  ///< kNone for PREDEFINED.
  std::uint32_t test = kNone;
  std::string_view body;
};

class MacroAnalysis {
 public:
  MacroAnalysis(const Sources& sources, const std::vector<std::string>& predefined)
      : sources_(sources) {
    for (const std::string& entry : predefined) predefinedNames_.insert(macroName(entry));
    for (SourceId id = 0; id < sources.all().size(); ++id) gather(id);
    for (const std::string_view entry : predefined) {
      const std::string_view name = macroName(entry);
      definitions_[name].push_back({.body = entry.substr(name.size())});
    }
  }

  MacroUse run() {
    findRelevantMacros();
    findDependents();
    findSuppliers();
    return std::move(use_);
  }

 private:
  std::uint32_t addTest(std::string_view text, std::uint32_t previous, bool isGuard = false) {
    tests_.push_back({text, previous, isGuard});
    return tests_.size() - 1;
  }

  void gather(SourceId id) {
    const std::vector<MinimizedLine> lines = parseMinimized(sources_[id].minimized.text);
    std::vector<std::uint32_t> outer;
    std::uint32_t current = kNone;
    // A guard that the build defines hides its file, as any other condition would.
    const std::string_view guard = guardOf(lines);
    bool isGuardNext = !guard.empty() && !predefinedNames_.contains(guard);
    for (const MinimizedLine& line : lines) {
      if (line.kind == Kind::If) {
        outer.push_back(current);
        current = addTest(line.operand, current, std::exchange(isGuardNext, false));
      } else if (line.kind == Kind::Else) {
        current = addTest(line.operand, current);
      } else if (line.kind == Kind::EndIf && !outer.empty()) {
        current = outer.back();
        outer.pop_back();
      } else if (line.kind == Kind::Define) {
        const std::string_view name = line.name();
        definitions_[name].push_back({id, current, line.operand.substr(name.size())});
      } else if (line.kind == Kind::MacroInclude) {
        includeTests_.emplace_back(id, addTest(line.operand, current));
      } else if (line.kind == Kind::Include && current != kNone) {
        includeTests_.emplace_back(id, current);
      }
    }
  }

  void markRelevant(std::string_view text) {
    use_.pastesNames |= text.find("##") != std::string_view::npos;
    for (const std::string_view name : identifiersIn(text)) {
      if (use_.relevantMacros.insert(name).second) pending_.push_back(name);
    }
  }

  void markTests(std::uint32_t test) {
    for (; test != kNone && !tests_[test].visited; test = tests_[test].previous) {
      tests_[test].visited = true;
      if (!tests_[test].isGuard) markRelevant(tests_[test].text);
    }
  }

  void findRelevantMacros() {
    for (const auto& [source, test] : includeTests_) markTests(test);
    while (!pending_.empty()) {
      const auto found = definitions_.find(pending_.back());
      pending_.pop_back();
      if (found == definitions_.end()) continue;
      for (const Definition& definition : found->second) {
        markRelevant(definition.body);
        markTests(definition.test);
      }
    }
  }

  /// Whether the meaning of the text can differ with the files that were read before it.
  bool varies(std::string_view text) const {
    std::vector<std::string_view> names = identifiersIn(text);
    std::unordered_set<std::string_view> visited;
    while (!names.empty()) {
      const auto found = definitions_.find(names.back());
      names.pop_back();
      if (found == definitions_.end() || !visited.insert(found->first).second) continue;
      const Definition& first = found->second.front();  // Those of files come first.
      if (first.source != kNone || first.body.find("##") != std::string_view::npos) return true;
      for (const std::string_view name : identifiersIn(first.body)) names.push_back(name);
    }
    return false;
  }

  void findDependents() {
    std::vector<bool> varying(tests_.size());
    for (std::size_t id = 0; id < tests_.size(); ++id) {
      const Test& test = tests_[id];
      varying[id] = test.visited && ((test.previous != kNone && varying[test.previous]) ||
                                     (!test.isGuard && varies(test.text)));
    }
    use_.dependent.resize(sources_.all().size());
    for (const auto& [source, test] : includeTests_) {
      if (varying[test]) use_.dependent[source] = true;
    }
  }

  void findSuppliers() {
    const std::size_t count = sources_.all().size();
    use_.suppliesMacros.resize(count);
    std::vector<SourceId> worklist;
    const auto mark = [&](SourceId id) {
      if (id == kNone || use_.suppliesMacros[id]) return;
      use_.suppliesMacros[id] = true;
      worklist.push_back(id);
    };
    for (const auto& [name, definitions] : definitions_) {
      if (!use_.isRelevant(name)) continue;
      for (const Definition& definition : definitions) mark(definition.source);
    }
    if (worklist.empty()) return;
    std::vector<std::vector<SourceId>> includers(count);
    for (SourceId id = 0; id < count; ++id) {
      for (const SourceId candidate : sources_[id].candidates) includers[candidate].push_back(id);
    }
    while (!worklist.empty()) {
      const SourceId id = worklist.back();
      worklist.pop_back();
      std::ranges::for_each(includers[id], mark);
    }
  }

  const Sources& sources_;
  std::unordered_set<std::string_view> predefinedNames_;
  std::vector<Test> tests_;
  std::vector<std::pair<SourceId, std::uint32_t>> includeTests_;
  std::unordered_map<std::string_view, std::vector<Definition>> definitions_;
  std::vector<std::string_view> pending_;
  MacroUse use_;
};

}  // namespace

MacroUse findMacroUse(const Sources& sources, const std::vector<std::string>& predefined) {
  return MacroAnalysis(sources, predefined).run();
}

}  // namespace layerlint::doxygen
