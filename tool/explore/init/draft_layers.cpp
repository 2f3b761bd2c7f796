#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <iterator>

#include "config/glob.h"
#include "explore/init/draft.h"
#include "explore/init/families.h"
#include "explore/tiers.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

constexpr std::string_view kTests = "tests";

/// The last `count` names of a path, as a word that can name a layer.
std::string wordFor(std::string_view path, std::size_t count) {
  const std::vector<std::string_view> names = split(path, '/');
  std::string word;
  for (std::size_t at = names.size() - std::min(count, names.size()); at < names.size(); ++at) {
    for (const char character : concat(names[at], '-')) {
      if (llvm::isAlnum(character) || character == '_') {
        word += character;
      } else if (!word.empty() && word.back() != '-') {
        word += '-';
      }
    }
  }
  if (word.empty()) return path.empty() ? "root" : "layer";
  word.pop_back();
  return word;
}

/// A unique name for each part, as short as possible.
std::vector<std::string> namesFor(const std::vector<Part>& parts) {
  std::map<std::string, std::size_t> uses = {{std::string(kTests), 1}};
  for (const Part& part : parts) ++uses[wordFor(part.path, 1)];
  std::set<std::string> taken = {std::string(kTests)};
  std::vector<std::string> names;
  for (const Part& part : parts) {
    const bool isPublic = part.path.starts_with("include/");
    std::string word = wordFor(part.path, uses[wordFor(part.path, 1)] > 1 || isPublic ? 2 : 1);
    if (part.kind == Part::Kind::LooseFiles && holdsPlugIns(part.path)) word += "-base";
    std::string name = word;
    for (int number = 2; !taken.insert(name).second; ++number) name = concat(word, '-', number);
    names.push_back(std::move(name));
  }
  return names;
}

std::string termFor(const Part& part) {
  const std::string folder = part.path.empty() ? "" : part.path + '/';
  switch (part.kind) {
    case Part::Kind::Folder:
      return folder + "**";
    case Part::Kind::LooseFiles:
      return folder + '*';
    case Part::Kind::Module:
      return part.path + ".*";
    case Part::Kind::Target:
      return "target:" + part.path;
    case Part::Kind::Family:
      return folder + "{name}/**";
  }
  return {};
}

std::vector<FileId> matching(const std::string& term, const Graph& graph,
                             const std::vector<FileId>& files) {
  const Glob glob(term);
  std::vector<FileId> matches;
  std::ranges::copy_if(files, std::back_inserter(matches), [&](FileId file) {
    const std::string& name = graph.file(file).name;
    return name.starts_with(glob.prefix()) && glob.matches(name);
  });
  return matches;
}

/// The terms that take vendored code out of what `term` matches.
std::vector<std::string> vendoredWithin(const std::string& term, const Anatomy& anatomy,
                                        const Graph& graph) {
  const std::vector<FileId> files = matching(term, graph, anatomy.vendored.files);
  std::vector<std::string> terms;
  for (const std::string& glob : anatomy.vendored.globs) {
    if (!files.empty() && !matching(glob, graph, files).empty()) terms.push_back('!' + glob);
  }
  return terms;
}

std::vector<std::string> termsFor(const Part& part, const Anatomy& anatomy, const Graph& graph) {
  std::vector<std::string> terms = {termFor(part)};
  if (part.kind == Part::Kind::Target) {
    const auto isTest = [&](FileId file) {
      return std::ranges::binary_search(anatomy.tests.files, file);
    };
    if (std::ranges::any_of(part.foreignFiles, isTest)) terms.push_back(concat('!', kTests));
    for (const std::string& glob : anatomy.vendored.globs) {
      if (!matching(glob, graph, part.foreignFiles).empty()) terms.push_back('!' + glob);
    }
    return terms;
  }
  for (const std::string& target : part.targets) terms.push_back("!target:" + target);
  for (const std::string& folder : part.shared) terms.push_back(concat('!', folder, "/**"));
  if (!matching(terms.front(), graph, anatomy.tests.files).empty())
    terms.push_back(concat('!', kTests));
  std::ranges::move(vendoredWithin(terms.front(), anatomy, graph), std::back_inserter(terms));
  return terms;
}

/// Direct includes, and what a part reaches through files of no part, such as generated
/// headers: the rule will follow those chains too.
IncludeCounts countReaches(const Graph& graph, const Anatomy& anatomy) {
  const std::vector<Part>& parts = anatomy.parts;
  std::vector<std::uint32_t> partOf(graph.files().size(), kNone);
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    for (const FileId file : parts[part].files) partOf[file] = part;
  }
  for (const FileId file : anatomy.tests.files) partOf[file] = parts.size();
  IncludeCounts counts(parts.size(), std::vector<std::uint32_t>(parts.size()));
  std::vector<std::uint32_t> lastVisitor(graph.files().size(), kNone);
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    std::vector<FileId> queue = parts[part].files;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const IncludeId id : graph.file(queue[next]).includes) {
        const FileId file = graph.include(id).to;
        if (graph.include(id).status == EdgeStatus::Refuted || partOf[file] == part) continue;
        if (partOf[file] < parts.size()) {
          ++counts[part][partOf[file]];
        } else if (partOf[file] == kNone && lastVisitor[file] != part) {
          lastVisitor[file] = part;
          queue.push_back(file);
        }
      }
    }
  }
  return counts;
}

}  // namespace

Draft draftLayers(const Graph& graph, const Targets& targets, const VendoredFolders& vendored) {
  Anatomy anatomy = anatomyOf(graph, targets, vendored);
  gatherFamilies(graph, anatomy.parts);
  const std::vector<Part>& parts = anatomy.parts;
  const std::vector<std::string> names = namesFor(parts);
  const std::vector<std::uint32_t> tiers = tiersOf(countReaches(graph, anatomy));

  // A family gets a line of its own, so that a comment can say what it is.
  std::map<std::pair<std::uint32_t, std::size_t>, std::vector<Draft::Layer>> byTier;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const bool isFamily = parts[part].kind == Part::Kind::Family;
    byTier[{tiers[part], isFamily ? part + 1 : 0}].push_back(
        {names[part], termsFor(parts[part], anatomy, graph), isFamily});
  }
  Draft draft = {.exclude = anatomy.vendored};
  if (!anatomy.tests.files.empty()) {
    Draft::Layer tests = {std::string(kTests), anatomy.tests.globs};
    for (const std::string& glob : anatomy.tests.globs) {
      for (const std::string& term : vendoredWithin(glob, anatomy, graph)) {
        if (std::ranges::count(tests.terms, term) == 0) tests.terms.push_back(term);
      }
    }
    draft.tiers.push_back({std::move(tests)});
  }
  for (auto& [key, layers] : byTier) draft.tiers.push_back(std::move(layers));
  return draft;
}

}  // namespace layerlint::explore
