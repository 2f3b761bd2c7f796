#include "scan/coverage/assumptions.h"

#include <set>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

std::vector<std::size_t> commandsByFlags(const BuildModel& model) {
  std::vector<std::size_t> counts(model.build.flagSets.size());
  for (const CompileCommand& command : model.build.commands) ++counts[command.flags];
  return counts;
}

std::string valueOf(const Toolchain& toolchain, std::string_view macro) {
  const std::string start = concat("#define ", macro, ' ');
  const std::size_t at = toolchain.macros.find(start);
  if (at == std::string::npos) return "?";
  const std::string_view rest = std::string_view(toolchain.macros).substr(at + start.size());
  return std::string(trim(rest.substr(0, rest.find('\n'))));
}

std::string versionOf(const Toolchain& toolchain) {
  if (toolchain.defines("__clang__")) {
    return concat(", Clang ", valueOf(toolchain, "__clang_major__"), '.',
                  valueOf(toolchain, "__clang_minor__"));
  }
  if (!toolchain.isGcc()) return {};
  return concat(", GCC ", valueOf(toolchain, "__GNUC__"), '.',
                valueOf(toolchain, "__GNUC_MINOR__"));
}

std::string refusalOf(const Toolchain& toolchain) {
  return concat("the compiler '", toolchain.setting.program, "' ", toolchain.refusal,
                "; its commands were scanned with Clang's own macros and folders");
}

}  // namespace

CommandCounts describeCompilers(const BuildModel& model) {
  CommandCounts compilers;
  const std::vector<std::size_t> counts = commandsByFlags(model);
  for (std::size_t flags = 0; flags < counts.size(); ++flags) {
    const Toolchain& toolchain = model.toolchains[model.toolchainOfFlags[flags]];
    if (counts[flags] == 0) continue;
    compilers[toolchain.path.empty()
                  ? concat("not asked: ", refusalOf(toolchain))
                  : concat("asked for its macros, folders and features: ", toolchain.path,
                           versionOf(toolchain), ", for ", nameOf(toolchain.setting.language))] +=
        counts[flags];
  }
  return compilers;
}

CommandCounts unfollowedFlags(const BuildModel& model) {
  CommandCounts unfollowed;
  const std::vector<std::size_t> counts = commandsByFlags(model);
  for (std::size_t flags = 0; flags < counts.size(); ++flags) {
    if (counts[flags] == 0) continue;
    for (const auto* names : {&model.build.flagSets[flags].unfollowed,
                              &model.toolchains[model.toolchainOfFlags[flags]].rejectedFlags}) {
      for (const std::string& name : *names) unfollowed[name] += counts[flags];
    }
  }
  return unfollowed;
}

CommandCounts fallbackReasons(const Results& results, const std::string& root) {
  CommandCounts reasons;
  for (const TranslationUnit& unit : results.commands) {
    if (!unit.fellBack()) continue;
    const Location& location = unit.fallback.location;
    std::string place(pathFrom(root, location.path));
    if (location.position.line != 0) place += concat(':', location.position.line);
    ++reasons[concat(place, place.empty() ? "" : ": ", unit.fallback.reason)];
  }
  return reasons;
}

std::vector<std::string> assumptionNotices(const BuildModel& model) {
  std::vector<std::string> notices;
  std::set<std::string_view> programs;
  for (const Toolchain& toolchain : model.toolchains) {
    const std::string& program = toolchain.setting.program;
    if (!toolchain.refusal.empty() && programs.insert(program).second) {
      notices.push_back(refusalOf(toolchain));
    } else if (!toolchain.unanswered.empty() && programs.insert(program).second) {
      notices.push_back(concat("the compiler '", program, "' did not answer ",
                               toolchain.unanswered[0], ", so Clang's answer was taken"));
    }
  }
  std::vector<std::string> flags;
  for (const auto& [name, commands] : unfollowedFlags(model)) flags.push_back(name);
  if (flags.empty()) return notices;
  notices.push_back(concat(
      join(flags, ", "), flags.size() == 1 ? " is" : " are",
      " not followed, so the scan lacks any macros and include folders that come from there; after "
      "a build, 'layerlint doctor' tells whether that matters"));
  return notices;
}

}  // namespace layerlint::scan
