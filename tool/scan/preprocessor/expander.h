#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "source/program.h"
#include "source/tokens.h"
#include "support/limits.h"

namespace layerlint::scan {

/// Only Clang's preprocessor can evaluate the directive, or diagnose it. The message names the
/// unsupported construct.
class NeedsClang : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The directive is wrong for certain.
class Malformed : public NeedsClang {
  using NeedsClang::NeedsClang;
};

/// The directive is past one of the limits, which would stall Clang too.
class PastLimit : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct HeaderName {
  std::string spelling;
  bool isAngled = false;
};

/// The state of the translation unit, as far as a directive can query it.
class Environment {
 public:
  /// The step that defines the macro, or null.
  virtual const Step* findMacro(std::string_view name) = 0;
  virtual bool hasInclude(const HeaderName& header, bool isNext) = 0;
  /// The number that a test such as "__has_builtin(__builtin_trap)" stands for.
  virtual std::string_view answer(const std::string& question) = 0;

 protected:
  ~Environment() = default;
};

/// Expands the macros of one directive, a token at a time. Throws NeedsClang and PastLimit.
class Expander {
 public:
  Expander(std::string_view text, Environment& environment,
           std::size_t mostTokens = kMostExpandedTokens);

  Token next();
  Token nextUnexpanded();
  HeaderName nextHeaderName();

  /// Bounds the recursion of whatever reads the tokens, as it does the expander's own.
  class Nesting {
   public:
    explicit Nesting(Expander& expander);
    ~Nesting() { --expander_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Expander& expander_;
  };

 private:
  using Tokens = std::vector<Token>;

  /// Tokens being read: the directive, an argument, or what a macro expanded to.
  struct Source {
    Tokens tokens;
    std::size_t position = 0;
    /// Null for a directive or an argument, whose end is not read past.
    const Step* macro = nullptr;
  };

  struct Definition {
    std::vector<std::string_view> parameters;
    bool isVariadic = false;
    Tokens body;
  };

  static Definition parseDefinition(const Step& macro);

  void push(Tokens tokens, const Step* macro);
  bool isExpanding(const Step* macro) const;
  bool nextIsOpenParenthesis() const;
  void expect(std::string_view spelling, const Token& token) const;
  Token expandBuiltin(const Token& name);
  std::vector<Tokens> readArguments(const Definition& definition);
  Tokens expandArgument(const Tokens& argument);
  Tokens substitute(const Definition& definition, const std::vector<Tokens>& arguments);
  Tokens withOptionalParts(const Definition& definition, const std::vector<Tokens>& arguments);
  Token stringify(const Tokens& argument);
  Token paste(const Token& left, const Token& right);

  Environment& environment_;
  std::vector<Source> sources_;
  std::deque<std::string> madeText_;
  std::size_t mostTokens_;
  std::size_t work_ = 0;
  unsigned counters_ = 0;  ///< The uses of __COUNTER__ so far.
  unsigned nesting_ = 0;
};

}  // namespace layerlint::scan
