#include "check/includes/include_uses.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "check/hygiene/include_lines.h"
#include "check/includes/reached_files.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Verdict = IncludeUse::Verdict;

class IncludeJudge {
 public:
  IncludeJudge(Providers& providers, FileId file)
      : providers_(providers),
        graph_(providers.graph()),
        index_(providers.index()),
        file_(file),
        symbols_(index_.files[file]) {}

  std::vector<IncludeUse> run() {
    findNamesOfUnparsed();
    for (const IncludeId id : graph_.file(file_).includes) {
      const Include& include = graph_.include(id);
      if (!isTextual(include) || include.line == kNone) continue;
      if (uses_.empty() || graph_.include(uses_.back().include).line != include.line) {
        uses_.push_back(judgeAlone(id));
      }
    }
    if (symbols_.state != FileSymbols::State::Indexed) return std::move(uses_);
    for (const Need& need : providers_.needsOf(file_)) {
      if (!provide(need, need.best) && !provide(need, need.other)) unprovided_.push_back(&need);
    }
    // An include that turns out to stay may bring what another was thought to be needed for.
    while (keepOneMore()) continue;
    for (IncludeUse& use : uses_) {
      if (use.verdict == Verdict::Used || use.verdict == Verdict::Kept) examineStaying(use);
    }
    return std::move(uses_);
  }

 private:
  FileId headerOf(const IncludeUse& use) const { return graph_.include(use.include).to; }

  /// Another platform's fragment or header may get names from the includes around it.
  void findNamesOfUnparsed() {
    if (symbols_.state != FileSymbols::State::Indexed) return;
    ReachedFiles unparsed(graph_);
    unparsed.add(file_, [&](IncludeId id) {
      const Include& include = graph_.include(id);
      const FileSymbols::State state = index_.files[include.to].state;
      return isTextual(include) && providers_.isOwn(include.to) &&
             (state == FileSymbols::State::Failed ||
              (state == FileSymbols::State::TextOnly && !graph_.file(include.to).isRead()));
    });
    for (const FileId file : unparsed.files()) {
      if (file != file_)
        std::ranges::copy(providers_.undeclaredIn(file), std::back_inserter(namesOfUnparsed_));
    }
    sortUnique(namesOfUnparsed_);
  }

  bool mayUse(FileId header) const {
    return providers_.mayUse(file_, header) || providers_.declaresAny(header, namesOfUnparsed_);
  }

  static void pin(IncludeUse& use, Verdict verdict, std::string reason) {
    if (use.verdict == Verdict::Unused) use.verdict = verdict;
    if (!std::exchange(use.isPinned, true)) use.reason = std::move(reason);
  }

  std::string_view whyUnknown(IncludeId id) const {
    const Include& include = graph_.include(id);
    const IncludeLine& line = *graph_.lineOf(include);
    if (symbols_.state == FileSymbols::State::Failed)
      return "a source that reads the file cannot be parsed";
    if (symbols_.state != FileSymbols::State::Indexed) return "the file is not parsed";
    if (!isActive(include)) return "no command takes the line";
    if (graph_.file(include.to).text == nullptr) return "the header is not found";
    if (hasSeveralTargets(graph_, id)) return "commands find different headers for the line";
    if (line.form == IncludeLine::Form::Macro || line.keyword != IncludeLine::Keyword::Include) {
      return "it is no plain #include";
    }
    return {};
  }

  /// Why the line must stay, whatever the file uses. Empty if it need not.
  std::string whyPinned(const Include& include) {
    const IncludeLine& line = *graph_.lineOf(include);
    const FileSymbols& header = index_.files[include.to];
    const auto marks = [&](const std::vector<std::uint32_t>& lines) {
      return std::ranges::count(lines, line.position.line) != 0;
    };
    if (marks(symbols_.pragmas.kept) || marks(symbols_.pragmas.exported))
      return "an IWYU pragma keeps it";
    if (header.isFragment || line.setting.isNested || line.setting.hasArguments) {
      return "its text is a part of the file";
    }
    if (line.setting.followsCode && providers_.isOwn(include.to))
      return "it comes after code, which it may complete";
    if (const std::string& effect = providers_.effectOf(include.to);
        !effect.empty() && !providers_.isLatent(include.to)) {
      return concat("it ", effect);
    }
    const auto isActiveInclude = [&](IncludeId id) { return isActive(graph_.include(id)); };
    if (header.standardName == "version" || header.standardName == "ciso646" ||
        (header.declaresNothing && header.standardName.empty() &&
         std::ranges::none_of(graph_.file(include.to).includes, isActiveInclude))) {
      return "it declares nothing, so it is there for another reason";
    }
    for (const NameHash macro :
         line.setting.followsDefine ? symbols_.definedMacros : std::vector<NameHash>()) {
      for (const FileId file : providers_.reachOf(include.to)) {
        if (std::ranges::binary_search(index_.files[file].testedMacros, macro)) {
          return "the file defines a macro for it";
        }
      }
    }
    return {};
  }

  IncludeUse judgeAlone(IncludeId id) {
    IncludeUse use = {id, Verdict::Unused};
    const Include& include = graph_.include(id);
    if (const std::string_view reason = whyUnknown(id); !reason.empty()) {
      pin(use, Verdict::Unknown, std::string(reason));
    } else if (std::string pinned = whyPinned(include); !pinned.empty()) {
      pin(use, Verdict::Kept, std::move(pinned));
    } else if (providers_.components().isOwnHeaderOf(include.to, file_) ||
               std::ranges::count(symbols_.pragmas.associated,
                                  graph_.lineOf(include)->position.line) != 0) {
      use = {id, Verdict::Kept, false, "it is the source's own header"};
    } else if (providers_.mustStay(include.to)) {
      use = {id, Verdict::Kept, false, "it " + providers_.effectOf(include.to)};
    } else if (providers_.isExport(include)) {
      use = {id, Verdict::Kept, false, "the header passes it on to its includers"};
    }
    if (use.verdict != Verdict::Unknown && mayUseDirectly(include.to)) {
      pin(use, Verdict::Used, "an untaken branch, a macro or a template may use it");
    }
    return use;
  }

  /// A library's header provides all that it brings of its library.
  bool mayUseDirectly(FileId header) {
    if (symbols_.mentioned.empty() && namesOfUnparsed_.empty()) return false;
    const LibraryHeaders& libraries = providers_.libraries();
    const std::string_view name = libraries.systemNameOf(header);
    ReachedFiles parts(graph_);
    parts.add(header, [&](IncludeId id) {
      const Include& include = graph_.include(id);
      if (providers_.isOwn(include.from)) return providers_.isExport(include);
      // The tables say what a C++ header declares, and its parts are shared with many others.
      if (!name.empty() && index_.files[include.from].standardName == name &&
          !graph_.file(include.from).path.ends_with(".h")) {
        return libraries.systemNameOf(include.to) == name;
      }
      const std::string_view other = libraries.systemNameOf(include.to);
      return isTextual(include) && !providers_.isOwn(include.to) &&
             (other.empty() || other == name);
    });
    return std::ranges::any_of(parts.files(), [&](FileId part) { return mayUse(part); });
  }

  bool provide(const Need& need, const std::vector<FileId>& headers) {
    bool isProvided = false;
    for (IncludeUse& use : uses_) {
      if (!isActive(graph_.include(use.include)) || std::ranges::count(headers, headerOf(use)) == 0)
        continue;
      use.provided.push_back(need);
      if (use.verdict == Verdict::Unused) use.verdict = Verdict::Used;
      isProvided = true;
    }
    return isProvided;
  }

  /// What the file reaches by some of its includes.
  struct Staying {
    ReachedFiles active;
    ReachedFiles any;  ///< In untaken branches too.
  };

  void addTo(Staying& staying, FileId header, bool isTaken = true) const {
    staying.any.add(header, [&](IncludeId id) { return isTextual(graph_.include(id)); });
    if (!isTaken) return;
    staying.active.add(header, [&](IncludeId id) {
      return isTextual(graph_.include(id)) && isActive(graph_.include(id));
    });
  }

  Staying stayingBy(const auto& stays) const {
    Staying staying = {ReachedFiles(graph_), ReachedFiles(graph_)};
    staying.active.addAlone(file_);
    staying.any.addAlone(file_);
    for (const IncludeUse& use : uses_) {
      if (stays(use)) addTo(staying, headerOf(use), isActive(graph_.include(use.include)));
    }
    return staying;
  }

  /// Sets the needs that nothing but the include meets, and adds their headers to `staying`.
  void findRelied(IncludeUse& use, Staying& staying) {
    use.relied.clear();
    const auto isBrought = [&](FileId file) { return providers_.reaches(headerOf(use), file); };
    for (const Need* need : unprovided_) {
      if (staying.active.containsAny(need->declaredIn) || staying.active.containsAny(need->best) ||
          std::ranges::none_of(need->declaredIn, isBrought)) {
        continue;
      }
      use.relied.push_back(*need);
    }
    for (const Need& need : use.relied) {
      if (need.header.file != kNone && need.header.file != headerOf(use))
        addTo(staying, need.header.file);
    }
  }

  /// Finds what the include alone brings, and the file cannot simply do without. Returns whether
  /// there is any.
  bool findBrought(IncludeUse& use, const Staying& staying) {
    for (const Need& need : use.relied) {
      if ((!need.header.exists() && !staying.active.containsAny(need.declaredIn)) ||
          need.header.file == headerOf(use)) {
        pin(use, Verdict::Used, concat("it brings '", providers_.symbolOf(need).name, '\''));
        return true;
      }
    }
    use.brought.clear();
    for (const FileId file : providers_.reachOf(headerOf(use))) {
      const bool isMentioned =
          !staying.any.contains(file) && mayUse(file) && providers_.isMeantForUsers(file);
      if (staying.active.contains(file) || (!isMentioned && !providers_.mustStay(file))) continue;
      use.brought.push_back(file);
      if (use.verdict == Verdict::Unused) use.verdict = Verdict::Used;
      if (!use.reason.empty()) continue;
      use.reason = concat("it brings ", graph_.file(file).name, ", which ",
                          isMentioned ? "an untaken branch, a macro or a template may use"
                                      : providers_.effectOf(file));
    }
    return !use.brought.empty();
  }

  bool keepOneMore() {
    Staying staying =
        stayingBy([](const IncludeUse& use) { return use.verdict != Verdict::Unused; });
    for (IncludeUse& use : uses_) {
      if (use.verdict == Verdict::Unused) findRelied(use, staying);
    }
    for (IncludeUse& use : uses_) {
      if (use.verdict == Verdict::Unused && findBrought(use, staying)) return true;
    }
    return false;
  }

  void examineStaying(IncludeUse& use) {
    Staying staying = stayingBy([&](const IncludeUse& other) { return &other != &use; });
    findRelied(use, staying);
    findBrought(use, staying);
  }

  Providers& providers_;
  const Graph& graph_;
  const SymbolIndex& index_;
  FileId file_;
  const FileSymbols& symbols_;
  std::vector<NameHash> namesOfUnparsed_;
  std::vector<IncludeUse> uses_;
  std::vector<const Need*> unprovided_;  ///< No include of the file is meant for these.
};

}  // namespace

std::vector<IncludeUse> includeUsesOf(Providers& providers, FileId file) {
  return IncludeJudge(providers, file).run();
}

bool onlyNamesClasses(const Providers& providers, const IncludeUse& use) {
  const Include& include = providers.graph().include(use.include);
  // A header that only declares the class is the project's own way to do this.
  const auto isDeclarable = [&](const Need& need) {
    return providers.canDeclare(include.from, need) &&
           std::ranges::count(need.best, include.to) != 0;
  };
  return use.verdict == Verdict::Used && !use.isPinned && use.brought.empty() &&
         !use.provided.empty() && std::ranges::all_of(use.provided, isDeclarable);
}

}  // namespace layerlint
