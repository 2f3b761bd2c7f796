// Each kind of rule against its definition, on random projects that several commands compile
// differently. The definitions look at one command at a time and never at the merged graph.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>
#include <set>
#include <utility>

#include "graph/algorithms/feedback_arcs.h"
#include "graph/algorithms/scc.h"
#include "graph/algorithms/shortest_cycle.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

constexpr int kSeeds = 200;
constexpr int kFiles = 14;
constexpr int kCommands = 4;
constexpr std::string_view kFolders = "abcnn";

using FileNumbers = std::set<int>;
using Predicate = std::function<bool(int)>;

std::string nameOf(int file) {
  return concat(kFolders[file % kFolders.size()], '/', file, ".h");
}

Predicate in(std::string_view folders) {
  return [=](int file) { return folders.find(nameOf(file)[0]) != std::string_view::npos; };
}

std::string namesOf(const FileNumbers& files) {
  std::vector<std::string> names;
  for (const int file : files) names.push_back(nameOf(file));
  std::ranges::sort(names);
  return join(names, ",");
}

struct Line {
  int from = 0;
  std::uint32_t number = 0;
  int to[kCommands] = {};  ///< What it means to each command.
  unsigned takers = 0;     ///< A bit for each command whose macros select its branch.
  bool excused = false;

  bool isTakenBy(int command) const { return (takers >> command & 1) != 0; }
};

class RandomProject {
 public:
  explicit RandomProject(int seed) : random_(seed) {
    for (int& source : sources_) source = below(kFiles);
    std::uint32_t lineCounts[kFiles] = {};
    for (int count = 12 + below(20); count > 0; --count) {
      Line line = {.from = below(kFiles), .excused = below(12) == 0};
      line.number = ++lineCounts[line.from];
      line.takers = below(3) == 0 ? below(1 << kCommands) : ~0U;
      std::ranges::fill(line.to, below(kFiles));
      if (below(5) == 0) line.to[below(kCommands)] = below(kFiles);
      lines.push_back(line);
    }
    for (int command = 0; command < kCommands; ++command) {
      read_[command] = closure(sources_[command], command, in(kFolders), false);
      read_[command].insert(sources_[command]);
    }
    draw();
  }

  /// The files that a command's includes lead to from `start`, going on from `passable` ones.
  FileNumbers closure(int start, int command, const Predicate& passable,
                      bool heedExcuses = true) const {
    FileNumbers reached;
    for (int round = 0; round < kFiles; ++round) {
      for (const Line& line : lines) {
        if (!line.isTakenBy(command) || (heedExcuses && line.excused)) continue;
        if (line.from == start || (reached.contains(line.from) && passable(line.from))) {
          reached.insert(line.to[command]);
        }
      }
    }
    return reached;
  }

  void forEachReader(int file, const std::function<void(int)>& visit) const {
    for (int command = 0; command < kCommands; ++command) {
      if (read_[command].contains(file)) visit(command);
    }
  }

  /// For each line that leaves a `judged` file and reaches what `forbids` says, what it reaches.
  std::set<std::string> chains(const Predicate& judged,
                               const std::function<Predicate(int)>& forbids,
                               const Predicate& passable) const {
    std::map<std::string, FileNumbers> ends;
    for (const Line& line : lines) {
      if (!judged(line.from) || line.excused) continue;
      forEachReader(line.from, [&](int command) {
        if (!line.isTakenBy(command)) return;
        const int first = line.to[command];
        FileNumbers reached = passable(first) ? closure(first, command, passable) : FileNumbers();
        reached.insert(first);
        for (const int file : reached) {
          if (!forbids(line.from)(file)) continue;
          ends[concat(nameOf(line.from), ':', line.number, ' ', nameOf(first))].insert(file);
        }
      });
    }
    std::set<std::string> expected;
    for (const auto& [place, files] : ends) expected.insert(concat(place, ' ', namesOf(files)));
    return expected;
  }

  /// The errors of the rule, each as `show` puts it.
  std::set<std::string> errors(std::string_view body,
                               const std::function<std::string(const Finding&)>& show) const {
    std::set<std::string> found;
    for (const Finding& finding :
         sketch_.check(concat("rules: [{name: r, ", body, "}]")).findings) {
      if (finding.severity != Severity::Error || finding.suppression != SuppressionKind::None)
        continue;
      EXPECT_TRUE(found.insert(show(finding)).second) << "twice: " << finding.message;
    }
    return found;
  }

  std::set<std::string> chainErrors(std::string_view body) const {
    return errors(body, [&](const Finding& finding) {
      EXPECT_TRUE(oneCommandTakes(finding)) << finding.message;
      const Identity& identity = finding.identity;
      return concat(identity.subject, ':', finding.location.position.line, ' ', identity.object,
                    ' ', join(identity.members, ","));
    });
  }

  bool oneCommandTakes(const Finding& finding) const {
    std::vector<const Line*> hops = {lineAt(finding.location)};
    for (const Note& note : finding.notes) {
      if (note.kind == Note::Kind::Hop) hops.push_back(lineAt(note.location));
    }
    bool taken = false;
    forEachReader(hops.front()->from, [&](int command) {
      int file = hops.front()->from;
      taken |= std::ranges::all_of(hops, [&](const Line* hop) {
        return std::exchange(file, hop->to[command]) == hop->from && hop->isTakenBy(command);
      });
    });
    return taken;
  }

  std::vector<Line> lines;

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  const Line* lineAt(const Location& location) const {
    return &*std::ranges::find_if(lines, [&](const Line& line) {
      return line.number == location.position.line && location.path.ends_with(nameOf(line.from));
    });
  }

  /// Merges what the commands see, as a scan does.
  void draw() {
    Graph& graph = sketch_.graph;
    for (int file = 0; file < kFiles; ++file) {
      graph.file(sketch_.file(nameOf(file))).readIn = 0;
      forEachReader(file, [&](int) { graph.file(file).readIn = 1; });
    }
    for (const int source : sources_) graph.commands.push_back({static_cast<FileId>(source)});
    for (const Line& line : lines) {
      const std::string from = nameOf(line.from);
      std::map<int, std::vector<CommandId>> takers;
      std::size_t readers = 0;
      forEachReader(line.from, [&](int command) {
        ++readers;
        if (line.isTakenBy(command)) takers[line.to[command]].push_back(command);
      });
      sketch_.textOf(from).includes.push_back({.position = {line.number, 10}, .length = 3});
      if (line.excused) sketch_.comment(from, line.number, "allow r -- chance");
      Include include = {static_cast<FileId>(line.from), static_cast<FileId>(line.to[0]),
                         line.number - 1,
                         takers.empty() ? EdgeStatus::Inactive : EdgeStatus::Taken};
      if (takers.empty()) graph.addInclude(include);
      for (const auto& [to, commands] : takers) {
        include.to = to;
        include.takenByDefault = commands.size() == readers;
        include.exceptions = include.takenByDefault ? std::vector<CommandId>() : commands;
        graph.addInclude(include);
      }
    }
  }

  std::mt19937 random_;
  int sources_[kCommands] = {};
  FileNumbers read_[kCommands];
  Sketch sketch_;
};

/// Runs `compare` on every project, which returns how many findings it expected.
void forEachProject(const std::function<std::size_t(const RandomProject&)>& compare) {
  std::size_t findings = 0;
  for (int seed = 0; seed < kSeeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(concat("seed ", seed));
    findings += compare(RandomProject(seed));
  }
  EXPECT_GT(findings, kSeeds / 10);
}

void compareChains(std::string_view rule, std::string_view judged, std::string_view passable,
                   const std::map<char, std::string_view>& forbidden) {
  forEachProject([&](const RandomProject& project) {
    const auto forbids = [&](int file) { return in(forbidden.at(nameOf(file)[0])); };
    const std::set<std::string> expected = project.chains(in(judged), forbids, in(passable));
    EXPECT_EQ(project.chainErrors(rule), expected);
    return expected.size();
  });
}

TEST(BruteForce, Forbid) {
  compareChains("forbid: {from: a/, to: b/}", "a", "cn", {{'a', "b"}});
  compareChains("forbid: {from: a/, to: b/, unless-through: c/}", "a", "n", {{'a', "b"}});
  compareChains("forbid: {from: a/, to: b/, direct: true}", "a", "", {{'a', "b"}});
}

TEST(BruteForce, Order) {
  compareChains("order: [a/, b/, c/]", "bc", "n", {{'b', "a"}, {'c', "ab"}});
  compareChains("order: [[a/, b/], c/]", "abc", "n", {{'a', "b"}, {'b', "a"}, {'c', "ab"}});
  compareChains("order: [a/, [b/, c/]]", "bc", "n", {{'b', "ac"}, {'c', "ab"}});
}

TEST(BruteForce, Independent) {
  compareChains("independent: ['{name}/**', '!n/']", "abc", "n",
                {{'a', "bc"}, {'b', "ac"}, {'c', "ab"}});
}

TEST(BruteForce, ForbidBetweenCapturedNames) {
  compareChains("forbid: {from: ['{x}/**', '!n/'], to: ['{y}/**', '!n/']}", "abc", "n",
                {{'a', "bc"}, {'b', "ac"}, {'c', "ab"}});
}

TEST(BruteForce, Allow) {
  compareChains("allow: {from: a/, to: b/}", "a", "", {{'a', "cn"}});
}

TEST(BruteForce, Private) {
  compareChains("private: {files: a/, visible-to: b/}", "cn", "", {{'c', "a"}, {'n', "a"}});
}

TEST(BruteForce, Budget) {
  forEachProject([](const RandomProject& project) {
    std::set<std::string> expected;
    for (int file = 0; file < kFiles; ++file) {
      std::size_t most = 0;
      project.forEachReader(file, [&](int command) {
        FileNumbers headers = project.closure(file, command, in(kFolders));
        headers.erase(file);
        most = std::max(most, headers.size());
      });
      if (most > 3) expected.insert(concat(nameOf(file), ' ', most));
    }
    const auto show = [](const Finding& finding) {
      return concat(finding.identity.subject, ' ', finding.identity.amount);
    };
    EXPECT_EQ(project.errors("budget: {files: '**', headers: 3}", show), expected);
    return expected.size();
  });
}

using Relation = std::map<std::string, std::set<std::string>>;

/// The classes of names that lead to each other.
std::set<std::string> componentsOf(Relation leadsTo) {
  for (int round = 0; round < kFiles; ++round) {
    for (const auto& [name, others] : Relation(leadsTo)) {
      for (const std::string& other : others) leadsTo[name].merge(std::set(leadsTo[other]));
    }
  }
  std::set<std::string> components;
  for (const auto& [name, others] : Relation(leadsTo)) {
    std::vector<std::string> members(others.begin(), others.end());
    std::erase_if(members,
                  [&, &self = name](auto& other) { return !leadsTo[other].contains(self); });
    if (!members.empty()) components.insert(join(members, ","));
  }
  return components;
}

std::string showMembers(const Finding& finding) {
  std::string members = join(finding.identity.members, ",");
  std::erase_if(members, [](char character) { return character == '\''; });
  return members;
}

TEST(BruteForce, AcyclicByFile) {
  forEachProject([](const RandomProject& project) {
    Relation tied;
    for (int file = 0; file < kFiles; ++file) {
      project.forEachReader(file, [&](int command) {
        for (const int other : project.closure(file, command, in(kFolders))) {
          if (!project.closure(other, command, in(kFolders)).contains(file)) continue;
          tied[nameOf(file)].insert(nameOf(other));
        }
      });
    }
    const std::set<std::string> expected = componentsOf(tied);
    const auto show = [&](const Finding& finding) {
      EXPECT_TRUE(project.oneCommandTakes(finding)) << finding.message;
      return showMembers(finding);
    };
    EXPECT_EQ(project.errors("acyclic: {in: '**'}", show), expected);
    return expected.size();
  });
}

TEST(BruteForce, AcyclicByFolderAndLayer) {
  forEachProject([](const RandomProject& project) {
    Relation folders;
    Relation layers;
    for (const Line& line : project.lines) {
      project.forEachReader(line.from, [&](int command) {
        const std::string from = nameOf(line.from).substr(0, 1);
        const std::string to = nameOf(line.to[command]).substr(0, 1);
        if (!line.isTakenBy(command) || line.excused || from == to) return;
        folders[from].insert(to);
        if (from != "n" && to != "n") layers[from + '/'].insert(to + '/');
      });
    }
    EXPECT_EQ(project.errors("acyclic: {in: '**', by: folder}", showMembers),
              componentsOf(folders));
    EXPECT_EQ(project.errors("acyclic: {in: [a/, b/, c/], by: layer}", showMembers),
              componentsOf(layers));
    return componentsOf(layers).size();
  });
}

TEST(BruteForce, ACycleIsShortestAndACutIsEnoughAndMinimal) {
  forEachProject([](const RandomProject& project) {
    std::vector<Arc> arcs;
    for (const Line& line : project.lines) {
      if (line.from == line.to[0]) continue;
      arcs.push_back({static_cast<FileId>(line.from), static_cast<FileId>(line.to[0]),
                      static_cast<IncludeId>(arcs.size())});
    }
    const std::vector<StronglyConnectedComponent> components = findSccs(arcs);
    for (const StronglyConnectedComponent& component : components) {
      std::set<std::pair<FileId, FileId>> walks;
      for (const FileId member : component.members) walks.emplace(member, member);
      std::size_t girth = 0;
      do {
        ++girth;
        for (const auto& [start, end] : std::exchange(walks, {})) {
          for (const Arc& arc : component.arcs) {
            if (arc.from == end) walks.emplace(start, arc.to);
          }
        }
      } while (std::ranges::none_of(walks, [](auto walk) { return walk.first == walk.second; }));
      EXPECT_EQ(shortestCycleOf(component).size(), girth);

      const std::vector<IncludeId> cut = feedbackArcsOf(component);
      std::vector<Arc> rest = component.arcs;
      std::erase_if(rest, [&](const Arc& arc) { return std::ranges::count(cut, arc.id) != 0; });
      EXPECT_TRUE(findSccs(rest).empty());
      for (const IncludeId id : cut) {
        rest.push_back(arcs[id]);
        EXPECT_FALSE(findSccs(rest).empty());
        rest.pop_back();
      }
    }
    return components.size();
  });
}

}  // namespace
}  // namespace layerlint::test
