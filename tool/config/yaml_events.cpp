#include "config/yaml_events.h"

#include <libfyaml.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

namespace layerlint {
namespace {

std::string textOf(fy_token* token) {
  std::size_t size = 0;
  const char* text = token != nullptr ? fy_token_get_text(token, &size) : nullptr;
  return text != nullptr ? std::string(text, size) : std::string();
}

std::optional<YamlEvent::Kind> kindOf(const fy_event& event) {
  switch (event.type) {
    case FYET_SCALAR:
      return YamlEvent::Kind::Scalar;
    case FYET_ALIAS:
      return YamlEvent::Kind::Alias;
    case FYET_SEQUENCE_START:
      return YamlEvent::Kind::ListStart;
    case FYET_MAPPING_START:
      return YamlEvent::Kind::MapStart;
    case FYET_SEQUENCE_END:
    case FYET_MAPPING_END:
      return YamlEvent::Kind::End;
    default:
      return std::nullopt;
  }
}

YamlEvent::Style styleOf(fy_event& event) {
  switch (fy_event_get_node_style(&event)) {
    case FYNS_SINGLE_QUOTED:
    case FYNS_DOUBLE_QUOTED:
      return YamlEvent::Style::Quoted;
    case FYNS_BLOCK:
    case FYNS_LITERAL:
    case FYNS_FOLDED:
      return YamlEvent::Style::Block;
    case FYNS_FLOW:
      return YamlEvent::Style::Flow;
    default:
      return YamlEvent::Style::Plain;
  }
}

YamlEvent convert(fy_event& source, YamlEvent::Kind kind) {
  YamlEvent event = {.kind = kind};
  if (kind == YamlEvent::Kind::End) return event;
  // The marks of a quoted scalar, an alias and an anchor leave out their first character.
  const auto startsAt = [&](fy_token* token, bool hasSign) {
    const fy_mark* mark = token != nullptr ? fy_token_start_mark(token) : nullptr;
    if (mark == nullptr) return;
    const std::size_t begin = mark->input_pos - (hasSign && mark->input_pos != 0 ? 1 : 0);
    event.begin = std::min(event.begin.value_or(begin), begin);
  };
  fy_token* token = fy_event_get_token(&source);
  if (kind == YamlEvent::Kind::Alias) {
    event.text = textOf(token);
    startsAt(token, true);
    return event;
  }
  event.style = styleOf(source);
  startsAt(token, event.style == YamlEvent::Style::Quoted);
  event.content = event.begin.value_or(0);
  if (kind == YamlEvent::Kind::Scalar && token != nullptr) {
    event.text = textOf(token);
    // libfyaml 0.7 gives an empty block a null byte.
    if (event.style == YamlEvent::Style::Block) std::erase(event.text, '\0');
    event.end = fy_token_end_mark(token)->input_pos;
  }
  fy_token* anchor = fy_event_get_anchor_token(&source);
  fy_token* tag = fy_event_get_tag_token(&source);
  event.anchor = textOf(anchor);
  event.tag = textOf(tag);
  startsAt(anchor, true);
  startsAt(tag, false);
  return event;
}

YamlSyntaxError firstErrorOf(fy_diag* diagnostics, std::size_t size) {
  void* cursor = nullptr;
  while (const fy_diag_error* error = fy_diag_errors_iterate(diagnostics, &cursor)) {
    if (error->type != FYET_ERROR) continue;
    const fy_mark* mark = error->fyt != nullptr ? fy_token_start_mark(error->fyt) : nullptr;
    return {mark != nullptr ? std::min(mark->input_pos, size) : size, error->msg};
  }
  return {size, "it cannot be read"};
}

}  // namespace

std::optional<YamlSyntaxError> readYamlEvents(std::string_view text,
                                              const std::function<void(YamlEvent)>& handle) {
  fy_diag_cfg quiet{};
  fy_diag_cfg_default(&quiet);
  quiet.fp = nullptr;
  quiet.output_fn = [](fy_diag*, void*, const char*, std::size_t) {};
  const std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics(fy_diag_create(&quiet),
                                                                         fy_diag_destroy);
  if (!diagnostics) throw std::bad_alloc();
  fy_diag_set_collect_errors(diagnostics.get(), true);
  // People close a list in brackets at the left margin, and most parsers let them.
  const fy_parse_cfg settings = {
      .flags = static_cast<fy_parse_cfg_flags>(FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION),
      .diag = diagnostics.get()};
  const std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser(fy_parser_create(&settings),
                                                                        fy_parser_destroy);
  if (!parser || fy_parser_set_string(parser.get(), text.data(), text.size()) != 0) {
    throw std::bad_alloc();
  }
  const auto release = [&](fy_event* event) { fy_parser_event_free(parser.get(), event); };
  while (fy_event* next = fy_parser_parse(parser.get())) {
    const std::unique_ptr<fy_event, decltype(release)> event(next, release);
    if (event->type == FYET_STREAM_END) return std::nullopt;
    if (const auto kind = kindOf(*event)) handle(convert(*event, *kind));
  }
  return firstErrorOf(diagnostics.get(), text.size());
}

}  // namespace layerlint
