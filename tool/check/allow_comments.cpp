#include "check/allow_comments.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kForm = "write `// layerlint: allow RULE -- reason`";

std::vector<std::string> wordsOf(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == '\t'; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

}  // namespace

AllowComments::AllowComments(const CheckContext& subject) : subject_(subject) {
  for (FileId file = 0; file < subject.graph.files().size(); ++file) {
    const SourceText* text = subject.graph.file(file).text.get();
    if (text == nullptr || text->allowComments.empty()) continue;
    // A comment above another comment, or above a continued include, is for where that one is.
    std::map<std::uint32_t, std::uint32_t> leadsTo;
    for (const IncludeLine& line : text->includes) leadsTo[line.hashLine] = line.position.line;
    for (auto comment = text->allowComments.rbegin(); comment != text->allowComments.rend();
         ++comment) {
      const auto next = leadsTo.find(comment->line);
      const std::uint32_t line = next != leadsTo.end() ? next->second : comment->line;
      leadsTo[comment->position.line] = line;
      read(file, *comment, line);
    }
  }
}

void AllowComments::read(FileId file, const AllowComment& comment, std::uint32_t line) {
  const std::size_t dashes = std::min(comment.text.find(" --"), comment.text.size());
  const std::vector<std::string> words = wordsOf(comment.text.substr(0, dashes));
  if (words.empty() || words[0] != "allow") {
    // Anything that is not even close is prose about layerlint.
    if (!words.empty() && words[0].size() >= 4 && !nearestSpelling(words[0], {"allow"}).empty()) {
      reject(file, comment, concat("unknown word '", words[0], "'; ", kForm));
    }
    return;
  }
  if (words.size() == 1) return reject(file, comment, concat("this names no rule; ", kForm));
  const std::string reason(trim(comment.text.substr(std::min(dashes + 3, comment.text.size()))));
  if (reason.empty()) return reject(file, comment, concat("this gives no reason; ", kForm));

  for (std::size_t word = 1; word < words.size(); ++word) {
    const std::string& rule = words[word];
    if (subject_.rules.findRule(rule) == nullptr && findBuiltinCheck(rule) == nullptr) {
      std::vector<std::string> names;
      for (const RuleSummary& summary : subject_.rules.summaries()) names.push_back(summary.name);
      const std::string nearest = nearestSpelling(rule, names);
      reject(file, comment,
             concat("there is no rule '", rule, "'; ",
                    nearest.empty() ? "name one of the rules file, or remove the comment"
                                    : concat("did you mean '", nearest, "'?")));
      continue;
    }
    const Location location = {subject_.graph.file(file).path, comment.position};
    Suppression& excuse =
        excuses_
            .emplace_back(file, Suppression{SuppressionKind::AllowComment, rule, reason, location})
            .second;
    rules_.insert(excuse.rule);
    byLine_.emplace(std::tuple(file, line, std::string_view(excuse.rule)), &excuse);
    // A finding about a whole file sits on its first line, above which no comment can stand.
    if (comment.position.line == 1 && line != 1) {
      byLine_.emplace(std::tuple(file, 1, std::string_view(excuse.rule)), &excuse);
    }
  }
}

void AllowComments::reject(FileId file, const AllowComment& comment, std::string message) {
  if (!isOurs(file)) return;
  const File& source = subject_.graph.file(file);
  malformed_.push_back({.location = {source.path, comment.position},
                        .message = std::move(message),
                        .touched = {source.path},
                        .identity = {.subject = source.name, .object = comment.text}});
}

bool AllowComments::isOurs(FileId file) const {
  return subject_.graph.file(file).isProject() && !subject_.excluded[file];
}

const Suppression* AllowComments::use(std::string_view rule, FileId file, std::uint32_t line) {
  const auto [first, last] = byLine_.equal_range({file, line, rule});
  for (auto entry = first; entry != last; ++entry) entry->second->used = true;
  return first == last ? nullptr : first->second;
}

std::vector<const Suppression*> AllowComments::unused() const {
  std::vector<const Suppression*> idle;
  for (const auto& [file, excuse] : excuses_) {
    if (!excuse.used && isOurs(file)) idle.push_back(&excuse);
  }
  return idle;
}

}  // namespace layerlint
