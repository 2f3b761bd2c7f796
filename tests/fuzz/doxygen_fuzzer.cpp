// Any bytes are a source, a page, a graph and a file's XML, or an Error.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "doxygen/minimize.h"
#include "doxygen/read/graph_names.h"
#include "doxygen/read/output_builder.h"
#include "doxygen/read/page_reader.h"
#include "doxygen/read/xml_reader.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace {

using namespace layerlint;
using namespace layerlint::doxygen;

void readAsSource(std::string_view text) {
  std::vector<std::size_t> offsets;
  const std::string minimized = minimize(std::string(text), &offsets);
  const std::vector<MinimizedLine> lines = parseMinimized(minimized);
  if (lines.size() != offsets.size()) std::abort();
  for (const MinimizedLine& line : lines) identifiersIn(line.name());
  guardOf(lines);
}

void readAsGraph(std::string_view text, decltype(&parseDot) parse) try {
  const std::optional<Drawing> drawing = parse(text, "input");
  if (!drawing) return;
  const GraphName name = graphNameOf(text.substr(0, text.find('\n')), *drawing);
  OutputBuilder builder;
  builder.addDrawing(builder.documentOf({name.pageId}, "input"), *drawing, name.reverse, "input");
  for (const Document& document : builder.finish().documents) decodeId(document.id);
} catch (const Error&) {
  return;
}

void readAsXml(std::string_view text) try {
  static const TemporaryFolder folder;
  const std::string path = joinPath(folder.path(), "input.xml");
  writeFileAtomically(path, text);
  OutputBuilder builder;
  readXmlCompound(path, builder);
} catch (const Error&) {
  return;
}

void readAsPage(std::string_view text) try { parsePage(text, "input"); } catch (const Error&) {
  return;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  readAsSource(text);
  for (const auto parse : {parseDot, parseSvg, parseMap}) readAsGraph(text, parse);
  readAsPage(text);
  readAsXml(text);
  return 0;
}
