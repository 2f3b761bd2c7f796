#include "explore/formats/diff_outline.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "check/chain_findings.h"
#include "graph/cost.h"
#include "report/report.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

std::string formatted(const char* format, double number) {
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format(format, number);
  return text;
}

std::string changeOf(const diff::ByteChanges& bytes) {
  if (bytes.after == bytes.before) return "as before";
  const bool isMore = bytes.after > bytes.before;
  const double percent = std::abs(bytes.growth().value_or(0));
  const std::string share = percent < 0.005 ? " (under 0.01%)" : formatted(" (%.2f%%)", percent);
  return concat(amountOf(isMore ? bytes.after - bytes.before : bytes.before - bytes.after),
                bytes.growth() ? share : "", isMore ? " more than " : " less than ", "the base's ",
                amountOf(bytes.before));
}

}  // namespace

std::string DiffOutline::base() const {
  constexpr std::size_t kShortId = 10;
  if (diff_.commit.empty()) return "the empty repository";
  const std::string id = diff_.commit.substr(0, kShortId);
  return diff_.commit.starts_with(diff_.base) ? id : concat(quote_(diff_.base), " (", id, ')');
}

std::string DiffOutline::headline() const {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view one, std::string_view many = {}) {
    if (count != 0) parts.push_back(counted(count, one, many));
  };
  const diff::FindingChanges& findings = diff_.findings;
  const auto isError = [](const Finding& finding) { return finding.severity == Severity::Error; };
  const auto errors = static_cast<std::size_t>(
      std::ranges::count_if(findings.added, isError, &diff::ChangedFinding::finding));
  if (std::ranges::any_of(findings.gaps, isError)) parts.emplace_back("the check is incomplete");
  add(errors, "new error");
  add(findings.added.size() - errors, "new warning");
  add(findings.suppressed.size(), "new finding excused", "new findings excused");
  add(findings.fixed.size(), "finding fixed", "findings fixed");
  add(diff_.addedEdges.size(), "dependency added", "dependencies added");
  add(diff_.removedEdges.size(), "dependency removed", "dependencies removed");
  add(diff::cyclesOf(diff_.addedEdges).size(), "cycle made", "cycles made");
  add(diff::cyclesOf(diff_.removedEdges).size(), "cycle broken", "cycles broken");
  for (const diff::SettingChange& setting : diff_.settings) {
    std::string part = concat("a change to the ", setting.kindName());
    if (parts.empty() || parts.back() != part) parts.push_back(std::move(part));
  }
  if (diff_.growsTooMuch()) parts.emplace_back("the build grows too much");
  return join(parts, ", ");
}

std::string DiffOutline::place(const Location& location) const {
  if (location.path.empty()) return "layerlint";
  const std::string_view path = pathFrom(root_, location.path);
  return quote_(location.position.line == 0 ? std::string(path)
                                            : concat(path, ':', location.position.line));
}

std::string DiffOutline::describe(const Finding& finding) const {
  return concat(place(finding.location), ": ", severityName(finding), ": ",
                quote_(concat(finding.message, " [", finding.rule, ']')),
                finding.justification.empty() ? "" : "; excused: " + quote_(finding.justification));
}

std::string DiffOutline::describe(const diff::IncludeChange& include) const {
  return concat(place(include.location), ' ', include.verb, ' ', quote_(include.to),
                include.inactive ? " (inactive)" : "");
}

DiffOutline::Section DiffOutline::findings(
    std::string title, const std::vector<diff::ChangedFinding>& findings) const {
  Section section = {std::move(title)};
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const diff::ChangedFinding& changed : findings) {
      if (changed.finding.severity == severity) section.items.push_back(describe(changed.finding));
    }
  }
  return section;
}

DiffOutline::Section DiffOutline::gaps() const {
  Section section = {"Not checked"};
  for (const Finding& gap : diff_.findings.gaps) section.items.push_back(describe(gap));
  return section;
}

DiffOutline::Section DiffOutline::settings() const {
  Section section = {"Rules, baseline and build files"};
  for (const diff::SettingChange& setting : diff_.settings) {
    const std::string file =
        concat(quote_(pathFrom(root_, setting.file.path())), " is ", setting.file.kindName());
    if (setting.details.empty()) section.items.push_back(file);
    for (const std::string& detail : setting.details) {
      section.items.push_back(concat(file, ": ", quote_(detail)));
    }
  }
  return section;
}

std::vector<DiffOutline::Section> DiffOutline::edges() const {
  std::vector<Section> sections = {{concat("New dependencies between ", diff_.groups)},
                                   {concat("Removed dependencies between ", diff_.groups)},
                                   {"Cycles made"},
                                   {"Cycles broken"}};
  const auto fill = [&](const std::vector<diff::EdgeChange>& edges, Section& own, Section& cycles) {
    for (const diff::EdgeChange& edge : edges) {
      own.items.push_back(
          concat(quote_(edge.from), " -> ", quote_(edge.to), ": ", describe(edge.first),
                 edge.includes > 1 ? ", and " + counted(edge.includes - 1, "more line") : ""));
    }
    for (const std::vector<std::string>& cycle : diff::cyclesOf(edges)) {
      cycles.items.push_back(quote_(concat(join(cycle, " -> "), " -> ", cycle.front())));
    }
  };
  fill(diff_.addedEdges, sections[0], sections[2]);
  fill(diff_.removedEdges, sections[1], sections[3]);
  return sections;
}

DiffOutline::Section DiffOutline::bytes() const {
  const diff::ByteChanges& bytes = diff_.bytes;
  if (bytes.before == 0 && bytes.after == 0) return {};
  Section section = {concat(bytes.areEstimates ? "A build would read about " : "The build reads ",
                            amountOf(bytes.after), ", ", changeOf(bytes),
                            diff_.growsTooMuch()
                                ? formatted("; that is past the limit of %g%%.", *diff_.maxGrowth)
                                : ".")};
  const std::string_view unit = bytes.areEstimates ? "source" : "command";
  std::multimap<std::uint64_t, std::string, std::greater<>> items;
  const auto add = [&](char sign, const std::vector<diff::IncludeBytes>& includes) {
    for (const auto& [include, commands, amount] : includes) {
      items.emplace(amount, concat(sign, amountOf(amount), " in ", counted(commands, unit), ": ",
                                   describe(include), sign == '-' ? ", in the base" : ""));
    }
  };
  add('+', bytes.added);
  add('-', bytes.removed);
  if (bytes.newCommands != 0) {
    items.emplace(bytes.ofNewCommands, concat('+', amountOf(bytes.ofNewCommands), " in ",
                                              counted(bytes.newCommands, concat("new ", unit))));
  }
  for (auto& [amount, item] : items) section.items.push_back(std::move(item));
  return section;
}

std::string DiffOutline::rebuild() const {
  const diff::Rebuild& rebuild = diff_.rebuild;
  if (rebuild.allSources == 0) return {};
  if (rebuild.sources.empty()) return "No source is rebuilt.";
  std::string text = concat("The change ", rebuild.reason.empty() ? "rebuilds " : "may rebuild ",
                            rebuild.sources.size(), " of ", counted(rebuild.allSources, "source"));
  if (rebuild.targets && !rebuild.targets->empty()) {
    std::vector<std::string> names;
    std::ranges::transform(*rebuild.targets, std::back_inserter(names), quote_);
    text += concat(", and the target", names.size() > 1 ? "s " : " ", listOf(names));
  }
  return concat(text, rebuild.reason.empty() ? "" : ", since " + quote_(rebuild.reason), '.');
}

}  // namespace layerlint::explore
