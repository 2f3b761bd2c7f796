#include "check/hygiene/headers.h"

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kInlineExtensions[] = {".inl", ".ipp", ".tpp", ".tcc", ".txx"};
constexpr std::string_view kTableExtensions[] = {".inc", ".def", ".tbl", ".x", ".in"};

bool hasExtensionAmong(std::string_view path, const auto& extensions) {
  return std::ranges::count(extensions, lowerCase(extensionOf(path))) != 0;
}

std::string_view stemOf(std::string_view path) {
  const std::string_view name = fileName(path);
  return name.substr(0, name.size() - extensionOf(name).size());
}

bool hasTableName(std::string_view path) {
  return hasExtensionAmong(path, kTableExtensions) ||
         hasExtensionAmong(stemOf(path), kTableExtensions);
}

/// Whether the include pastes the file into a declaration, or passes it a macro.
bool isPasting(const IncludeLine::Setting& setting) {
  return setting.isNested || setting.hasArguments ||
         ((setting.followsDefine || setting.followsUndef) && !setting.followsCode);
}

/// Whether both includes are in one file, with code or macro directives between them.
bool isRepeatedOnPurpose(const Graph& graph, const Include& first, const Include& second) {
  if (first.from != second.from || first.line == kNone || second.line == kNone) return false;
  const std::vector<IncludeLine>& lines = graph.file(first.from).text->includes;
  for (std::uint32_t index = first.line + 1; index <= second.line; ++index) {
    const IncludeLine::Setting& setting = lines[index].setting;
    if (setting.followsDefine || setting.followsUndef || setting.followsCode) return true;
  }
  return false;
}

bool isPastedIn(const Graph& graph, const File& file) {
  const Include* previous = nullptr;
  for (const IncludeId includeId : file.includedBy) {
    const Include& include = graph.include(includeId);
    const IncludeLine* line = graph.lineOf(include);
    if (line == nullptr || include.isImport() || include.status == EdgeStatus::Refuted) continue;
    if (isPasting(line->setting)) return true;
    if (previous != nullptr && isRepeatedOnPurpose(graph, *previous, include)) return true;
    previous = &include;
  }
  return false;
}

/// In a single-header library the interface is guarded, and the rest is enabled by a macro.
bool isSingleHeaderLibrary(const SourceText& text) {
  return !text.pragmaOnce && text.guardInfo.guard == GuardInfo::Guard::Whole &&
         text.guardInfo.declares;
}

}  // namespace

bool hasHeaderName(const File& file) {
  return isHeaderPath(file.path) && !hasExtensionAmong(file.path, kInlineExtensions) &&
         !hasTableName(file.path);
}

bool isInlinePartOf(const File& part, const File& header) {
  const std::string stem = lowerCase(stemOf(part.path));
  const std::string headerStem = lowerCase(stemOf(header.path));
  if (!isHeaderPath(header.path) || !stem.starts_with(headerStem)) return false;
  if (hasExtensionAmong(part.path, kInlineExtensions)) return part.path != header.path;
  const std::string_view rest = std::string_view(stem).substr(headerStem.size());
  constexpr std::string_view kEndings[] = {"inl", "inline", "impl"};
  return rest.find_first_of("-_.") == 0 && std::ranges::count(kEndings, rest.substr(1)) != 0;
}

bool isMeantForManyTimes(const Graph& graph, FileId id) {
  const File& file = graph.file(id);
  if (const SourceText* text = file.text.get()) {
    if (text->pragmaOnce) return false;
    if (text->guardInfo.isRepeatable) return true;
    if (text->guardInfo.guard == GuardInfo::Guard::Whole) return false;
  }
  if (hasTableName(file.path.empty() ? file.spellings.front() : file.path)) return true;
  return isPastedIn(graph, file);
}

bool isMostlyIncludedAsHeader(const Graph& graph, const File& file) {
  if (file.text == nullptr || file.text->guardInfo.guard != GuardInfo::Guard::Whole ||
      !hasHeaderName(file)) {
    return false;
  }
  const std::size_t pasting = std::ranges::count_if(file.includedBy, [&](IncludeId id) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    return (line != nullptr && isPasting(line->setting)) ||
           isInlinePartOf(file, graph.file(graph.include(id).from));
  });
  return 2 * pasting <= file.includedBy.size();
}

bool isOnlyImported(const Graph& graph, const File& header) {
  return !header.includedBy.empty() && std::ranges::all_of(header.includedBy, [&](IncludeId id) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    return line != nullptr && (line->keyword == IncludeLine::Keyword::Import || line->isImport());
  });
}

bool isOrdinaryHeader(const Graph& graph, FileId id) {
  const File& file = graph.file(id);
  if (!file.isProject() || file.text == nullptr || !hasHeaderName(file)) return false;
  const auto isByOwnHeader = [&](IncludeId include) {
    return isInlinePartOf(file, graph.file(graph.include(include).from));
  };
  const bool isPart =
      isSingleHeaderLibrary(*file.text) ? isPastedIn(graph, file) : isMeantForManyTimes(graph, id);
  return !isPart &&
         (file.includedBy.empty() || !std::ranges::all_of(file.includedBy, isByOwnHeader));
}

}  // namespace layerlint
