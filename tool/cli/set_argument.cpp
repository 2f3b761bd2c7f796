#include "cli/set_argument.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "config/value_reader.h"
#include "explore/grouping.h"
#include "explore/init/parts.h"
#include "graph/components.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// Splits at each ", " that is not among a glob's alternatives.
std::vector<std::string> termsOfLabel(std::string_view label) {
  std::vector<std::string> terms = {""};
  int depth = 0;
  for (std::size_t at = 0; at < label.size(); ++at) {
    depth += static_cast<int>(label[at] == '{') - static_cast<int>(label[at] == '}');
    if (depth == 0 && label.substr(at).starts_with(", ")) {
      terms.emplace_back();
      ++at;
    } else {
      terms.back() += label[at];
    }
  }
  return terms;
}

std::string withoutQuotes(const std::string& text) {
  const bool isQuoted = text.size() > 2 && text.front() == '\'' && text.back() == '\'';
  return isQuoted ? text.substr(1, text.size() - 2) : text;
}

class SetArgumentReader {
 public:
  SetArgumentReader(const Graph& graph, const Rules& rules, const Targets& targets, FileSets& sets)
      : graph_(graph), rules_(rules), targets_(targets), sets_(sets) {}

  TermsByFile read(const std::string& text) {
    if (rules_.findLayer(text) != nullptr) return named(sets_.filesOf(text), text);
    for (const std::string& path : {text, joinPath(graph_.root, text)}) {
      if (TermsByFile files = text.empty() ? TermsByFile() : filesAt(path); !files.empty()) {
        return files;
      }
    }
    if (const auto files = filesOfNode(text)) return unlessEmpty(named(*files, text), text);
    if (const std::size_t open = text.rfind(" ("); open != npos && text.ends_with(')')) {
      return ofName(withoutQuotes(text.substr(0, open)),
                    text.substr(open + 2, text.size() - open - 3));
    }
    if (const std::string inner = withoutQuotes(text); inner != text) return read(inner);
    if (const auto terms = termsOfLabel(text); terms.size() > 1 || text.starts_with('!')) {
      return ofList(terms, text);
    }
    if (targets_.find(text) != kNone) return read("target:" + text);
    if (TermsByFile files = ofComponent(text); !files.empty()) return files;
    return named(sets_.filesOf(text), text);
  }

 private:
  static TermsByFile named(const std::vector<FileId>& files, const std::string& term) {
    TermsByFile result;
    for (const FileId file : files) result.emplace_hint(result.end(), file, term);
    return result;
  }

  static TermsByFile unlessEmpty(TermsByFile files, std::string_view text) {
    if (files.empty()) throw Error(concat('\'', text, "' matches no file"));
    return files;
  }

  TermsByFile projectFiles(const std::string& term) const {
    TermsByFile files;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      if (graph_.file(id).isProject()) files.emplace(id, term);
    }
    return files;
  }

  TermsByFile filesAt(const std::string& path) const {
    const std::optional<std::string> real = realPath(path);
    if (!real) return {};
    TermsByFile files;
    // With a dot or a slash, so that it cannot be taken for a layer.
    std::string term(*real == graph_.root ? "." : pathFrom(graph_.root, *real));
    if (isFolder(*real)) term += '/';
    if (term.find_first_of("./") == npos) term.insert(0, "./");
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      if (file.path == *real || (file.isProject() && isWithin(file.path, *real))) {
        files.emplace(id, term);
      }
    }
    return files;
  }

  /// The nodes in brackets that `graph` draws.
  std::optional<std::vector<FileId>> filesOfNode(std::string_view name) {
    if (name == "(tests)") return explore::anatomyOf(graph_, {}).tests.files;
    if (name == "(vendored)") return explore::anatomyOf(graph_, {}).vendored.files;
    if (name != "(no layer)" && name != "(excluded)" && name != "(outside)") return std::nullopt;
    const std::vector<std::string> layers = explore::innermostLayers(graph_, rules_, sets_);
    std::vector<FileId> files;
    for (FileId id = 0; id < layers.size(); ++id) {
      if (layers[id].empty() && explore::nodeWithoutLayer(graph_, sets_, id) == name) {
        files.push_back(id);
      }
    }
    return files;
  }

  TermsByFile ofName(const std::string& label, const std::string& name) {
    TermsByFile files = read(label);
    SetExpression expression = {.optional = true};
    for (const std::string& term : termsOfLabel(label)) {
      expression.terms.push_back(parseSetTerm(term));
    }
    const FileSet set = sets_.evaluate(expression, false);
    const auto own = set.named.find(name);
    if (own == set.named.end()) {
      std::vector<std::string> names;
      names.reserve(set.named.size());
      for (const auto& entry : set.named) names.emplace_back(entry.first);
      throw Error(
          concat('\'', label, "' has captured no name '", name, '\'', suggestion(name, names)));
    }
    std::erase_if(files, [&](const auto& file) {
      return !std::ranges::binary_search(own->second, file.first);
    });
    return files;
  }

  /// As in the rules file, removals that come before any file apply last.
  TermsByFile ofList(std::vector<std::string> terms, const std::string& text) {
    const auto adds = [](const std::string& term) { return !term.starts_with('!'); };
    std::ranges::rotate(terms, std::ranges::find_if(terms, adds));
    TermsByFile files = adds(terms.front()) ? TermsByFile() : projectFiles(text);
    for (const std::string& term : terms) {
      if (adds(term)) {
        files.merge(read(term));
      } else {
        for (const auto& file : read(term.substr(1))) files.erase(file.first);
      }
    }
    return unlessEmpty(std::move(files), text);
  }

  TermsByFile ofComponent(const std::string& name) const {
    TermsByFile files;
    if (name.find_first_of("*?{<") != npos) return files;
    const Components components(graph_);
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      if (components.nameOf(components.componentOf(id)) == name) files.emplace(id, name + ".*");
    }
    return files;
  }

  const Graph& graph_;
  const Rules& rules_;
  const Targets& targets_;
  FileSets& sets_;
};

}  // namespace

TermsByFile readSetArgument(const std::string& text, const Graph& graph, const Rules& rules,
                            const Targets& targets, FileSets& sets) {
  return SetArgumentReader(graph, rules, targets, sets).read(text);
}

}  // namespace layerlint::cli
