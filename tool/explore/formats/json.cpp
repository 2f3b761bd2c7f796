#include "explore/formats.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

using llvm::json::OStream;

/// An array with each of its objects on a line, so that grep and diff work on a million of them.
class Lines {
 public:
  Lines(llvm::raw_ostream& stream, std::string_view key) : stream_(stream) {
    stream_ << ",\n\"" << key << "\":[";
  }
  ~Lines() { stream_ << "\n]"; }
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;

  void add(llvm::function_ref<void(OStream&)> writeAttributes) {
    stream_ << (empty_ ? "\n" : ",\n");
    empty_ = false;
    OStream json(stream_);
    json.object([&] { writeAttributes(json); });
  }

 private:
  llvm::raw_ostream& stream_;
  bool empty_ = true;
};

std::string document(llvm::function_ref<void(llvm::raw_ostream&)> write) {
  std::string text = "{\"version\":1";
  llvm::raw_string_ostream stream(text);
  write(stream);
  stream << "}\n";
  return printableJson(text);
}

void writeEnds(const Graph& graph, const Include& include, OStream& json) {
  json.attribute("from", validUtf8(graph.file(include.from).name));
  json.attribute("to", validUtf8(graph.file(include.to).name));
  const IncludeLine* line = graph.lineOf(include);
  json.attribute("line", line != nullptr ? line->position.line : 1);
}

void writeEvidence(const Include& include, OStream& json) {
  json.attributeArray("seen_by", [&] {
    if (include.seenByCompiler()) json.value("compiler");
    if (include.seenByDoxygen) json.value("doxygen");
    if (!include.seenByDoxygen && include.status == EdgeStatus::Inferred) json.value("borrowed");
  });
  if (include.status == EdgeStatus::Inactive) json.attribute("inactive", true);
  if (include.status == EdgeStatus::Reached) json.attribute("indirect", true);
}

void writeAmounts(const Cost& cost, OStream& json) {
  json.attribute("sources", cost.sources);
  json.attribute("bytes", cost.bytes);
}

}  // namespace

std::string renderFilesAsJson(const Graph& graph, const Scene& scene) {
  return document([&](llvm::raw_ostream& stream) {
    {
      Lines files(stream, "files");
      for (FileId id = 0; id < graph.files().size(); ++id) {
        if (!scene.files[id]) continue;
        files.add([&](OStream& json) { json.attribute("path", validUtf8(graph.file(id).name)); });
      }
    }
    Lines includes(stream, "includes");
    for (const IncludeId id : scene.includes) {
      includes.add([&](OStream& json) {
        writeEnds(graph, graph.include(id), json);
        if (graph.include(id).isImport()) json.attribute("kind", "import");
        writeEvidence(graph.include(id), json);
      });
    }
  });
}

std::string renderAsJson(const Diagram& diagram) {
  return document([&](llvm::raw_ostream& stream) {
    {
      Lines groups(stream, "groups");
      for (const Diagram::Node& node : diagram.nodes) {
        groups.add([&](OStream& json) {
          json.attribute("name", validUtf8(node.name));
          json.attribute("files", node.files);
        });
      }
    }
    Lines edges(stream, "edges");
    for (const Diagram::Edge& edge : diagram.edges) {
      edges.add([&](OStream& json) {
        json.attribute("from", validUtf8(diagram.nodes[edge.from].name));
        json.attribute("to", validUtf8(diagram.nodes[edge.to].name));
        json.attribute("includes", edge.includes);
        json.attribute("violations", edge.violations);
      });
    }
  });
}

std::string renderCostsAsJson(const Graph& graph, const Costs& costs,
                              const UnusedIncludes& unused) {
  return document([&](llvm::raw_ostream& stream) {
    stream << ",\"sources\":" << costs.sources << ",\"bytes\":" << costs.bytes;
    {
      Lines headers(stream, "headers");
      for (const Cost& cost : costs.headers) {
        headers.add([&](OStream& json) {
          json.attribute("path", validUtf8(graph.file(cost.id).name));
          writeAmounts(cost, json);
        });
      }
    }
    Lines includes(stream, "includes");
    for (const Cost& cost : costs.includes) {
      includes.add([&](OStream& json) {
        writeEnds(graph, graph.include(cost.id), json);
        writeAmounts(cost, json);
        if (unused) json.attribute("unused", unused->contains(cost.id));
      });
    }
  });
}

}  // namespace layerlint::explore
