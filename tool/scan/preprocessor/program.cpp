#include "scan/preprocessor/program.h"

#include <algorithm>

#include "scan/clang/directives.h"
#include "scan/preprocessor/tokens.h"
#include "scan/source_outline.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Kind = Directive::Kind;

class Compiler {
 public:
  Compiler(Program& program, Names& names) : program_(program), names_(names) {}

  void add(Kind kind, std::string_view operand) {
    switch (kind) {
      case Kind::Include:
      case Kind::IncludeNext:
      case Kind::Import:
        return addInclude();
      case Kind::Define:
        // A macro that saves or restores macros acts wherever the code uses it, which is not seen.
        if (operand.find("pop_macro") != std::string_view::npos) emit({Step::Kind::Exotic});
        return addNamed(Step::Kind::Define, operand);
      case Kind::Undef:
        return addNamed(Step::Kind::Undefine, operand);
      case Kind::If:
      case Kind::Ifdef:
      case Kind::Ifndef:
        groups_.emplace_back();
        return addTest(kind, operand);
      case Kind::Elif:
      case Kind::Elifdef:
      case Kind::Elifndef:
      case Kind::Else:
        return addArm(kind, operand);
      case Kind::Endif:
        return closeGroup();
      case Kind::PragmaOnce:
        return emit({Step::Kind::Once});
      case Kind::PushMacro:
      case Kind::PopMacro:
        return addNamed(kind == Kind::PushMacro ? Step::Kind::PushMacro : Step::Kind::PopMacro,
                        operand.substr(operand.find('"') + 1));
      case Kind::Exotic:
        return emit({Step::Kind::Exotic});
    }
  }

  void finish() {
    isMalformed_ |= !groups_.empty();
    while (!groups_.empty()) closeGroup();
    if (isMalformed_) emit({Step::Kind::Exotic});
  }

 private:
  struct Group {
    std::uint32_t test = kNone;  ///< The step that skips the open arm; none in an #else.
    std::vector<std::uint32_t> exits;
  };

  std::uint32_t here() const { return static_cast<std::uint32_t>(program_.steps.size()); }
  void emit(const Step& step) { program_.steps.push_back(step); }

  void emit(Step::Kind kind, Symbol symbol, std::string_view text) {
    Step step{.kind = kind, .symbol = symbol, .textSize = static_cast<std::uint32_t>(text.size())};
    step.isGuard = kind == Step::Kind::Define && symbol == program_.guard;
    step.textStart = text.data();
    emit(step);
  }

  void addNamed(Step::Kind kind, std::string_view operand) {
    const std::string_view name = leadingIdentifier(operand);
    if (name.empty()) emit({Step::Kind::Exotic});
    emit(kind, names_.symbol(name), operand.substr(name.size()));
  }

  void addInclude() {
    const IncludeLine& line = program_.text->includes[includes_];
    Step step{.kind = Step::Kind::Include,
              .keyword = line.keyword,
              .isAngled = line.form == IncludeLine::Form::Angled,
              .target = includes_++};
    const bool isMacro = line.form == IncludeLine::Form::Macro || line.spelling.empty();
    step.spelling = isMacro ? nullptr : &names_.spelling(line.spelling);
    emit(step);
    program_.hasConditionalIncludes |=
        !program_.text->isNeverTaken(line) && (isMacro || line.branch != kNone);
  }

  void addTest(Kind kind, std::string_view operand) {
    if (kind == Kind::If || kind == Kind::Elif) {
      emit(Step::Kind::If, names_.newCondition(), operand);
    } else {
      const bool wantsDefined = kind == Kind::Ifdef || kind == Kind::Elifdef;
      addNamed(wantsDefined ? Step::Kind::IfDefined : Step::Kind::IfUndefined, operand);
    }
    groups_.back().test = here() - 1;
  }

  void addArm(Kind kind, std::string_view operand) {
    if (groups_.empty() || groups_.back().test == kNone) {
      isMalformed_ = true;
      return;
    }
    Group& group = groups_.back();
    group.exits.push_back(here());
    emit({Step::Kind::Jump});
    program_.steps[group.test].target = here();
    group.test = kNone;
    if (kind != Kind::Else) addTest(kind, operand);
  }

  void closeGroup() {
    if (groups_.empty()) {
      isMalformed_ = true;
      return;
    }
    const Group& group = groups_.back();
    if (group.test != kNone) program_.steps[group.test].target = here();
    for (const std::uint32_t exit : group.exits) program_.steps[exit].target = here();
    groups_.pop_back();
  }

  Program& program_;
  Names& names_;
  std::vector<Group> groups_;
  std::uint32_t includes_ = 0;
  bool isMalformed_ = false;
};

std::uint64_t hashOfDirectives(const Directives& directives) {
  std::string shape;
  for (const Directive& directive : directives.list) {
    const std::uint64_t word =
        std::uint64_t{directive.textSize} << 8 | static_cast<unsigned>(directive.kind);
    shape.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  return hashOf(shape) * 31 + hashOf(directives.text);
}

}  // namespace

std::unique_ptr<const Program> compileProgram(std::string contents, Names& names) {
  const std::uint64_t size = contents.size();
  const std::uint64_t contentHash = hashOf(contents);
  const std::string source = withoutByteOrderMark(std::move(contents));
  Directives directives = findDirectives(source);

  auto program = std::make_unique<Program>();
  auto text = std::make_shared<SourceText>(outlineOf(source, directives));
  text->size = size;
  text->contentHash = contentHash;
  if (!text->guard.empty()) program->guard = names.symbol(text->guard);
  program->text = std::move(text);
  program->directivesHash = hashOfDirectives(directives);
  program->operands = directives.text;  // A copy has no spare capacity.
  program->steps.reserve(std::ranges::count_if(
      directives.list, [](const Directive& directive) { return directive.kind != Kind::Endif; }));

  Compiler compiler(*program, names);
  const std::string_view operands = program->operands;
  for (const Directive& directive : directives.list) {
    compiler.add(directive.kind, operands.substr(directive.textOffset, directive.textSize));
  }
  compiler.finish();
  return program;
}

}  // namespace layerlint::scan
