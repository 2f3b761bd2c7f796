#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// A pattern for paths, with `*`, `?`, `**`, `{one,other}` and one `{capture}`. Every other
/// character stands for itself. Matching takes polynomial time, whatever the pattern.
class Glob {
 public:
  enum class Of : std::uint8_t {
    Paths,      ///< Relative to the root. A folder's name matches everything below it.
    Spellings,  ///< The text between an include's delimiters.
  };

  static constexpr std::size_t kMaxLength = 4096;
  static constexpr std::size_t kMaxAlternatives = 256;

  /// Matches nothing.
  Glob() = default;
  /// Throws Error, without a location.
  explicit Glob(std::string_view text, Of domain = Of::Paths);

  bool matches(std::string_view path) const;
  /// Every name that the capture can take in `path`, sorted. Empty if there is no match.
  std::vector<std::string_view> namesIn(std::string_view path) const;

  /// "name" for `src/{name}/**`; empty if there is no capture.
  const std::string& capture() const { return capture_; }
  /// What every match starts with.
  const std::string& prefix() const { return prefix_; }
  bool startsWithWildcard() const { return startsWithWildcard_; }
  std::size_t alternativeCount() const { return alternatives_.size(); }

 private:
  struct Alternative {
    std::vector<std::string> segments;
    std::string needle;  ///< Text that every match contains.
  };

  void add(std::string_view pattern, Of domain);

  std::vector<Alternative> alternatives_;
  std::string capture_;
  std::string prefix_;
  bool startsWithWildcard_ = false;
};

}  // namespace layerlint
