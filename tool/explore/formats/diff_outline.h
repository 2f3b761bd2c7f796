#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/diff.h"

namespace layerlint::explore {

/// The sentences of a review, which the text and Markdown formats share.
class DiffOutline {
 public:
  struct Section {
    std::string title;
    std::vector<std::string> items;
  };

  /// Makes a name or a message of the user's safe for the format.
  using Quote = std::function<std::string(std::string_view)>;

  /// Paths are shown from `root`, unless it is empty.
  DiffOutline(const diff::Diff& diff, std::string_view root, Quote quote)
      : diff_(diff), root_(root), quote_(std::move(quote)) {}

  /// "origin/main (1a2b3c4)"
  std::string base() const;
  /// "1 new error, 2 findings fixed". Empty if no finding, edge or setting has changed.
  std::string headline() const;

  Section findings(std::string title, const std::vector<diff::ChangedFinding>& findings) const;
  Section gaps() const;
  Section settings() const;
  /// The edges that are added and removed, and the cycles that are made and broken.
  std::vector<Section> edges() const;
  /// The title is a sentence, and empty if there are no commands. The items are most to blame
  /// first.
  Section bytes() const;
  /// A sentence; empty if there are no commands.
  std::string rebuild() const;

 private:
  std::string place(const Location& location) const;
  std::string describe(const Finding& finding) const;
  std::string describe(const diff::IncludeChange& include) const;

  const diff::Diff& diff_;
  std::string_view root_;
  Quote quote_;
};

}  // namespace layerlint::explore
