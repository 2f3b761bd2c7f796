#include <cstdint>
#include <cstdlib>
#include <map>

#include "scan/preprocessor/condition.h"
#include "source/directives.h"
#include "source/program.h"

namespace {

using namespace layerlint;
using namespace layerlint::scan;

/// The macros of one file, with no disk and no compiler behind them.
class LoneFile final : public Environment {
 public:
  NameTable names;
  std::map<NameId, const Step*> macros;

  const Step* findMacro(std::string_view name) override { return macros[names.symbol(name)]; }
  bool hasInclude(const HeaderName& header, bool) override { return header.isAngled; }
  std::string_view answer(const std::string&) override { return "1"; }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  LoneFile file;
  const Step builtin{.kind = Step::Kind::Builtin};
  for (const char* name : {"__has_include", "__has_attribute"}) {
    file.macros[file.names.symbol(name)] = &builtin;
  }
  const std::string source(reinterpret_cast<const char*>(data), size);
  // Skipping plain lines must hide nothing from the lexer.
  if (findDirectives(source).text != findDirectives(source, {.lexesEveryLine = true}).text)
    std::abort();
  const auto program = compileProgram(source, file.names);
  if (program == nullptr) return 0;
  for (const Step& step : program->steps) {
    try {
      if (step.kind == Step::Kind::Define) file.macros[step.symbol] = &step;
      if (step.kind == Step::Kind::If) evaluateCondition(step.text(), {true, true}, file);
      if (step.kind == Step::Kind::Include) {
        const layerlint::IncludeLine& line = program->text->includes[step.target];
        program->text->conditionOf(line.branch);
        Expander(line.spelling, file).nextHeaderName();
      }
    } catch (const NeedsClang&) {
      continue;
    } catch (const PastLimit&) {
      break;
    }
  }
  return 0;
}
