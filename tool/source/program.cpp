#include "source/program.h"

#include <algorithm>

#include "source/directives.h"
#include "source/nested_module_lines.h"
#include "source/source_outline.h"
#include "source/tokens.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Kind = Directive::Kind;

class ProgramBuilder {
 public:
  ProgramBuilder(Program& program, NameTable& names) : program_(program), names_(names) {}

  void add(const Directive& directive) {
    const Kind kind = directive.kind;
    const std::string_view operand =
        std::string_view(program_.operands).substr(directive.textOffset, directive.textSize);
    offset_ = directive.hashOffset;
    switch (kind) {
      case Kind::Include:
      case Kind::IncludeNext:
      case Kind::ModuleImport:
      case Kind::ModuleImplementation:
      case Kind::Import:
        return addInclude();
      case Kind::ModuleDeclaration:
        program_.hasConditionalIncludes = true;
        return emit(Step::Kind::DeclareModule, 0, operand);
      case Kind::Define:
        addIndirectPragmas(operand);
        return addNamed(Step::Kind::Define, operand);
      case Kind::Undef:
        return addNamed(Step::Kind::Undefine, operand);
      case Kind::If:
      case Kind::Ifdef:
      case Kind::Ifndef:
        groups_.push_back({.first = here()});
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
      case Kind::IndirectPragma:
        return addIndirectPragmas(operand);
      case Kind::OpenWarning:
        return emit(Step::Kind::OpenWarning, 0, "a comment that opens in a #warning");
      case Kind::Unsupported:
        return emit(Step::Kind::Unsupported, 0, operand);
    }
  }

  void finish() {
    isMalformed_ |= !groups_.empty();
    while (!groups_.empty()) closeGroup();
    if (isMalformed_)
      emit(Step::Kind::Unsupported, 0, "an #if, #else or #endif without its partner");
    program_.steps.shrink_to_fit();
    program_.offsets.shrink_to_fit();
  }

 private:
  struct Group {
    std::uint32_t first = 0;
    std::uint32_t test = kNone;        ///< The step that skips the open arm; none in an #else.
    std::vector<std::uint32_t> jumps;  ///< All its tests, and the exits of its arms.
  };

  std::uint32_t here() const { return static_cast<std::uint32_t>(program_.steps.size()); }

  void emit(const Step& step) {
    program_.steps.push_back(step);
    program_.offsets.push_back(offset_);
    if (step.kind < Step::Kind::IfDefined || step.kind > Step::Kind::Jump) endOfEffects_ = here();
    program_.changesMacros |= step.kind <= Step::Kind::Undefine && !step.isGuard;
  }

  void emit(Step::Kind kind, NameId symbol, std::string_view text) {
    Step step{.kind = kind, .symbol = symbol, .textSize = static_cast<std::uint32_t>(text.size())};
    step.isGuard = kind == Step::Kind::Define && symbol == program_.guard;
    step.textStart = text.data();
    emit(step);
  }

  /// A push_macro or pop_macro in `_Pragma` takes effect where the code expands to it, which the
  /// directives do not show.
  void addIndirectPragmas(std::string_view text) {
    constexpr std::string_view kEnding = "_macro";
    for (auto at = text.find(kEnding); at != text.npos; at = text.find(kEnding, at + 1)) {
      const std::string_view before = text.substr(0, at);
      if (!before.ends_with("push") && !before.ends_with("pop")) continue;
      const std::string_view rest = text.substr(at + kEnding.size());
      const std::size_t quote = rest.find_first_not_of("( \\");
      if (quote != rest.npos && rest[quote] == '"' &&
          !leadingIdentifier(rest.substr(quote + 1)).empty()) {
        addNamed(Step::Kind::MayRestore, rest.substr(quote + 1));
      } else if (before.ends_with("pop") && leadingIdentifier(rest).empty()) {
        emit(Step::Kind::Unsupported, 0, "a pop_macro that takes its name from an argument");
      }
    }
  }

  void addNamed(Step::Kind kind, std::string_view operand) {
    const std::string_view name = leadingIdentifier(operand);
    if (name.empty()) emit(Step::Kind::Unsupported, 0, "a directive without the name of a macro");
    emit(kind, names_.symbol(name), operand.substr(name.size()));
  }

  void addInclude() {
    const IncludeLine& line = program_.text->includes[includes_];
    Step step{.kind = Step::Kind::Include,
              .keyword = line.keyword,
              .isAngled = line.form == IncludeLine::Form::Angled,
              .target = includes_++};
    // Any word of a module's name may be a macro.
    const bool isMacro = line.form == IncludeLine::Form::Macro ||
                         line.form == IncludeLine::Form::ModuleName || line.spelling.empty();
    step.spelling = isMacro ? nullptr : &names_.spelling(line.spelling);
    emit(step);
    program_.hasConditionalIncludes |=
        !program_.text->isNeverTaken(line) && (isMacro || line.isImport() || line.branch != kNone);
  }

  void addTest(Kind kind, std::string_view operand) {
    if (kind == Kind::If || kind == Kind::Elif) {
      emit(Step::Kind::If, names_.newCondition(), operand);
    } else {
      const bool wantsDefined = kind == Kind::Ifdef || kind == Kind::Elifdef;
      addNamed(wantsDefined ? Step::Kind::IfDefined : Step::Kind::IfUndefined, operand);
    }
    groups_.back().test = here() - 1;
    addJump();
  }

  void addJump() {
    program_.steps.back().target = kNone;
    groups_.back().jumps.push_back(here() - 1);
  }

  void addArm(Kind kind, std::string_view operand) {
    if (groups_.empty() || groups_.back().test == kNone) {
      isMalformed_ = true;
      return;
    }
    Group& group = groups_.back();
    emit({Step::Kind::Jump});
    addJump();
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
    // Most groups hold only code. Drop the trailing tests and jumps that guard no step.
    const std::uint32_t end = std::max(group.first, endOfEffects_);
    for (const std::uint32_t jump : group.jumps) {
      program_.steps[jump].target = std::min(program_.steps[jump].target, end);
    }
    program_.steps.resize(end);
    program_.offsets.resize(end);
    groups_.pop_back();
  }

  Program& program_;
  NameTable& names_;
  std::vector<Group> groups_;
  std::uint32_t includes_ = 0;
  std::uint32_t offset_ = 0;
  std::uint32_t endOfEffects_ = 0;  ///< After the last step that is no test or jump.
  bool isMalformed_ = false;
};

std::uint64_t hashOfDirectives(const Directives& directives) {
  std::string kindsAndSizes;
  for (const Directive& directive : directives.list) {
    const std::uint64_t word =
        std::uint64_t{directive.textSize} << 8 | static_cast<unsigned>(directive.kind);
    kindsAndSizes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  return hashOf(kindsAndSizes) * 31 + hashOf(directives.text);
}

/// Compilers ignore a stray NUL. UTF-16 and UTF-32 have one beside every `#`.
bool isText(std::string_view source) {
  const std::size_t nul = source.find('\0');
  return nul == source.npos ||
         (nul >= 4 && source.find(std::string_view("#\0", 2), nul - 1) == source.npos);
}

}  // namespace

std::unique_ptr<const Program> compileProgram(std::string contents, NameTable& names,
                                              std::uint64_t contentHash) {
  const std::uint64_t size = contents.size();
  const std::string source = withoutByteOrderMark(std::move(contents));
  if (!isText(source)) return nullptr;
  Directives directives = findDirectives(source);
  dropNestedModuleLines(source, directives);

  auto program = std::make_unique<Program>();
  auto text = std::make_shared<SourceText>(outlineOf(source, directives));
  text->size = size;
  text->contentHash = contentHash;
  if (!text->guard.empty()) program->guard = names.symbol(text->guard);
  program->hasPragmaOnce = text->pragmaOnce;
  program->text = std::move(text);
  program->directivesHash = hashOfDirectives(directives);
  program->operands = directives.text;  // A copy has no spare capacity.
  program->steps.reserve(directives.list.size());
  program->offsets.reserve(directives.list.size());

  ProgramBuilder builder(*program, names);
  for (const Directive& directive : directives.list) builder.add(directive);
  builder.finish();
  return program;
}

}  // namespace layerlint
