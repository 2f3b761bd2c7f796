#include <algorithm>

#include "cli/console.h"
#include "cli/exploration.h"
#include "cli/set_argument.h"
#include "explore/membership.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

struct ListedFile {
  FileId id;
  std::string path;
  std::string reason;
};

class FilesCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--format", "FORMAT", "How to print them (default: text)", &format_, {"text", "json"}},
         {"-o,--output", "FILE", "Write there instead of to standard output", &output_},
         {"--absolute-paths", "", "Print absolute paths, not paths from the root", &absolutePaths_},
         {"SET", "SET", "A layer, file, folder, glob, <header> or target:NAME", &set_, {}, true}});
    return flags;
  }

  int run() override {
    return runInWorkspace(options_, [&](const Workspace& workspace) { return list(workspace); });
  }

 private:
  int list(const Workspace& workspace) const {
    Exploration project(options_, workspace, output_);
    const Graph& graph = project.graph();
    const explore::Membership membership(graph, project.rules(), project.targets(), project.sets());
    std::vector<ListedFile> files;
    for (const auto& [id, term] :
         readSetArgument(set_, graph, project.rules(), project.targets(), project.sets())) {
      const File& file = graph.file(id);
      std::string reason = membership.reasonFor(id, term);
      const std::string ownership = membership.ownershipOf(id);
      if (!reason.ends_with(ownership)) reason += "; " + ownership;
      if (project.sets().excluded()[id]) reason += "; excluded";
      files.push_back({id, absolutePaths_ && !file.path.empty() ? file.path : file.name, reason});
    }
    project.sets().throwProblems();
    writeResult(output_, format_ == "json" ? asJson(files, project) : asText(files));
    noteUnclaimed(project);
    project.reportGaps();
    return kPassed;
  }

  static std::string asText(const std::vector<ListedFile>& files) {
    std::string text;
    for (const ListedFile& file : files) text += printable(file.path + ": " + file.reason) + '\n';
    return text;
  }

  static std::string asJson(const std::vector<ListedFile>& files, Exploration& project) {
    const auto writeFile = [&](JsonWriter& json, const ListedFile& file) {
      json.text("path", file.path);
      json.text("reason", file.reason);
      json.attribute("excluded", static_cast<bool>(project.sets().excluded()[file.id]));
      json.attributeArray("owners", [&] {
        for (const TargetId owner : project.sets().ownership().of(file.id).owners) {
          json.value(validUtf8(project.targets().all()[owner].name));
        }
      });
    };
    return JsonWriter::document([&](JsonWriter& json) {
      json.object([&] {
        json.attribute("version", 1);
        json.attributeArray("files", [&] {
          for (const ListedFile& file : files) json.object([&] { writeFile(json, file); });
        });
      });
    });
  }

  /// A target's set is as telling for what it lacks.
  void noteUnclaimed(Exploration& project) const {
    const std::string name = set_.starts_with("target:") ? set_.substr(set_.find(':') + 1) : set_;
    const TargetId target = project.targets().find(name);
    if (target == kNone) return;
    const Ownership& ownership = project.sets().ownership();
    const std::vector<FileId> own = ownership.filesOf(target);
    std::vector<FileId> others;
    for (FileId id = 0; id < project.graph().files().size(); ++id) {
      const auto& claims = ownership.of(id).claims;
      if (claims != nullptr && std::ranges::binary_search(claims->targets, target) &&
          !std::ranges::binary_search(own, id)) {
        others.push_back(id);
      }
    }
    if (others.empty()) return;
    printNotices({concat("target '", name, "' could claim ", counted(others.size(), "more file"),
                         ", such as ", project.graph().file(others.front()).name,
                         ", but so could others; say whose they are under 'owners'")});
  }

  Options options_;
  std::string set_;
  std::string format_ = "text";
  std::string output_;
  bool absolutePaths_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeFilesCommand() {
  return std::make_unique<FilesCommand>();
}

}  // namespace layerlint::cli
