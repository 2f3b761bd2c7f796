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

AllowComments::AllowComments(const CheckContext& context) : context_(context) {
  for (FileId file = 0; file < context.graph.files().size(); ++file) {
    const SourceText* text = context.graph.file(file).text.get();
    if (text == nullptr || text->allowComments.empty()) continue;
    // A comment above another allow comment applies to the same line as that one. A comment above
    // an include that spans lines applies to the line of the header name.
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
    // A first word that is not a misspelling of "allow" starts ordinary prose about layerlint.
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
    if (context_.rules.findRule(rule) == nullptr && findBuiltinCheck(rule) == nullptr) {
      std::vector<std::string> names;
      for (const RuleSummary& summary : context_.rules.summaries()) names.push_back(summary.name);
      const std::string nearest = nearestSpelling(rule, names);
      reject(file, comment,
             concat("there is no rule '", rule, "'; ",
                    nearest.empty() ? "name one of the rules file, or remove the comment"
                                    : concat("did you mean '", nearest, "'?")));
      continue;
    }
    const Location location = {context_.graph.file(file).path, comment.position};
    Suppression& suppression =
        suppressions_
            .emplace_back(file, Suppression{SuppressionKind::AllowComment, rule, reason, location})
            .second;
    rules_.insert(suppression.rule);
    byLine_.emplace(std::tuple(file, line, std::string_view(suppression.rule)), &suppression);
    // A finding about a whole file sits on its first line, above which no comment can stand.
    if (comment.position.line == 1 && line != 1) {
      byLine_.emplace(std::tuple(file, 1, std::string_view(suppression.rule)), &suppression);
    }
  }
}

void AllowComments::reject(FileId file, const AllowComment& comment, std::string message) {
  if (!isReportable(file)) return;
  const File& source = context_.graph.file(file);
  malformed_.push_back({.location = {source.path, comment.position},
                        .message = std::move(message),
                        .touched = {source.path},
                        .identity = {.subject = source.name, .object = comment.text}});
}

bool AllowComments::isReportable(FileId file) const {
  return context_.graph.file(file).isProject() && !context_.excluded[file];
}

const Suppression* AllowComments::use(std::string_view rule, FileId file, std::uint32_t line) {
  const auto [first, last] = byLine_.equal_range({file, line, rule});
  for (auto entry = first; entry != last; ++entry) entry->second->used = true;
  return first == last ? nullptr : first->second;
}

std::vector<const Suppression*> AllowComments::unused() const {
  std::vector<const Suppression*> unused;
  for (const auto& [file, suppression] : suppressions_) {
    if (!suppression.used && isReportable(file)) unused.push_back(&suppression);
  }
  return unused;
}

}  // namespace layerlint
