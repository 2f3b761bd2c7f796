#include "explore/formats.h"
#include "report/report.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

std::string row(const std::string& sources, const std::string& bytes, std::string_view what) {
  const auto padded = [](const std::string& text) {
    constexpr std::size_t kWidth = 9;
    return std::string(kWidth - std::min(kWidth, text.size()), ' ') + text;
  };
  return concat(padded(sources), ' ', padded(bytes), "  ", what, '\n');
}

}  // namespace

std::string renderCostsAsText(const Graph& graph, const Costs& costs, std::string_view root,
                              const UnusedIncludes& unused) {
  const auto shown = [&](const std::string& path) {
    return root.empty() ? std::string_view(path) : pathFrom(root, path);
  };
  std::string text =
      concat("The build reads ", amountOf(costs.bytes), " for ", counted(costs.sources, "source"),
             ".\n\n", "Headers, by the sources that are rebuilt when one changes:\n",
             row("sources", "bytes", "header"));
  for (const Cost& cost : costs.headers) {
    text +=
        row(concat(cost.sources), amountOf(cost.bytes), printable(shown(graph.file(cost.id).path)));
  }
  text += "\nIncludes, by the bytes that nothing else brings in:\n";
  text += row("sources", "bytes", "include");
  for (const Cost& cost : costs.includes) {
    const Include& include = graph.include(cost.id);
    const Location location = graph.locationOf(include);
    text += row(concat(cost.sources), amountOf(cost.bytes),
                concat(placeOf(shown(location.path), location.position), ": ",
                       printable(graph.file(include.to).name),
                       unused && unused->contains(cost.id) ? " (unused)" : ""));
  }
  return text;
}

}  // namespace layerlint::explore
