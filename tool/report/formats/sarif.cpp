// SARIF 2.1.0 (OASIS). Section numbers are the standard's.
#include "report/formats/sarif.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "report/formats.h"
#include "report/json_writer.h"
#include "report/source_lines.h"
#include "support/installation.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr llvm::StringLiteral kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr llvm::StringLiteral kBase = "SRCROOT";

std::string uriOf(std::string_view path) {
  return (path.starts_with('/') ? "file://" : "") + percentEncoded(path, [](unsigned char byte) {
           return !llvm::isAlnum(byte) && !llvm::StringRef("/-._~").contains(byte);
         });
}

/// Braces would make a placeholder (3.11.5), and brackets a link (3.11.6).
std::string plainText(std::string_view text) {
  const bool linkLike = text.find("](") != text.npos;
  std::string plain;
  for (const char character : text) {
    if (character == '{' || character == '}') plain += character;
    if (linkLike && (character == '[' || character == ']' || character == '\\')) plain += '\\';
    plain += character;
  }
  return plain;
}

/// Cut to `most` bytes, between two characters.
std::string shortenedTo(std::size_t most, std::string text) {
  constexpr std::string_view kEllipsis = "...";
  if (text.size() <= most) return text;
  std::size_t end = most - kEllipsis.size();
  // A doubled brace must stay whole too.
  while (end > 0 && ((text[end] & 0xC0) == 0x80 || text[end] == '{' || text[end] == '}')) --end;
  return concat(text.substr(0, end), kEllipsis);
}

class SarifWriter {
 public:
  SarifWriter(JsonWriter& json, const Report& report, const SarifSelection& selection)
      : json_(json), report_(report), selection_(selection) {
    for (const RuleDescription& rule : report.rules) describe(rule);
    for (const Finding& finding : report.findings) {
      describe({finding.rule, finding.rule, finding.severity});
    }
  }

  void writeRun() {
    json_.attributeObject("tool", [&] { json_.attributeObject("driver", [&] { writeDriver(); }); });
    json_.attributeArray("invocations", [&] {
      json_.object([&] {
        json_.attribute("executionSuccessful", countFindings(report_.findings).gaps == 0);
        writeNotification();
      });
    });
    std::string base = uriOf(report_.repository.empty() ? report_.root : report_.repository);
    if (!base.ends_with('/')) base += '/';
    json_.attributeObject("originalUriBaseIds", [&] {
      json_.attributeObject(kBase, [&] { json_.attribute("uri", base); });
    });
    json_.attribute("columnKind", "utf16CodeUnits");
    const std::vector<std::string> fingerprints = fingerprintsOf(report_.findings);
    json_.attributeArray("results", [&] {
      for (const std::size_t index : selection_.findings) {
        json_.object([&] { writeResult(report_.findings[index], fingerprints[index]); });
      }
    });
  }

 private:
  void describe(const RuleDescription& rule) {
    if (ruleIndex_.try_emplace(rule.name, rules_.size()).second) rules_.push_back(rule);
  }

  std::span<const Note> notesOf(const Finding& finding) const {
    return std::span(finding.notes).first(std::min(finding.notes.size(), selection_.mostNotes));
  }

  void writeMessage(llvm::StringRef key, std::string_view text, std::size_t longest = SIZE_MAX) {
    json_.attributeObject(key, [&] { json_.text("text", shortenedTo(longest, plainText(text))); });
  }

  void writeNotification() {
    if (selection_.notification.empty()) return;
    json_.attributeArray("toolExecutionNotifications", [&] {
      json_.object([&] {
        json_.attribute("level", "warning");
        writeMessage("message", selection_.notification);
      });
    });
  }

  void writeDriver() {
    json_.attribute("name", "layerlint");
    json_.text("semanticVersion", version());
    json_.attributeArray("rules", [&] {
      for (const RuleDescription& rule : rules_) {
        json_.object([&] {
          json_.text("id", rule.name);
          for (const char* key : {"shortDescription", "fullDescription", "help"}) {
            writeMessage(key, rule.text, selection_.longestDescription);
          }
          json_.attributeObject("defaultConfiguration", [&] {
            json_.attribute("level", rule.severity == Severity::Error ? "error" : "warning");
          });
        });
      }
    });
  }

  void writeResult(const Finding& finding, const std::string& fingerprint) {
    json_.text("ruleId", finding.rule);
    json_.attribute("ruleIndex", ruleIndex_.at(finding.rule));
    json_.text("level", severityName(finding));
    writeMessage("message", finding.message);
    json_.attributeArray("locations", [&] { json_.object([&] { writePlace(finding.location); }); });
    json_.attributeObject("partialFingerprints",
                          [&] { json_.attribute("layerlint/v1", fingerprint); });
    writeNotes(finding);
    writeChain(finding);
    // Every result has the array, or none may (3.27.23).
    json_.attributeArray("suppressions", [&] {
      if (!isShown(finding)) json_.object([&] { writeSuppression(finding); });
    });
  }

  void writeNotes(const Finding& finding) {
    if (finding.notes.empty()) return;
    json_.attributeArray("relatedLocations", [&] {
      unsigned id = 0;
      for (const Note& note : notesOf(finding)) {
        json_.object([&] {
          json_.attribute("id", ++id);
          writePlace(note.location);
          writeMessage("message", note.message);
        });
      }
    });
  }

  void writeChain(const Finding& finding) {
    if (std::ranges::none_of(notesOf(finding), &Note::isPartOfFault)) return;
    const auto writeStep = [&](const Location& location, std::string_view message) {
      json_.object([&] {
        json_.attributeObject("location", [&] {
          writePlace(location);
          writeMessage("message", message);
        });
      });
    };
    const auto writeOnly = [&](llvm::StringRef key, llvm::function_ref<void()> contents) {
      json_.attributeArray(key, [&] { json_.object(contents); });
    };
    const auto writeSteps = [&] {
      writeStep(finding.location, finding.message);
      for (const Note& note : notesOf(finding)) {
        if (note.isPartOfFault()) writeStep(note.location, note.message);
      }
    };
    writeOnly("codeFlows", [&] {
      writeOnly("threadFlows", [&] { json_.attributeArray("locations", writeSteps); });
    });
  }

  void writeSuppression(const Finding& finding) {
    const bool inSource = finding.suppression == SuppressionKind::AllowComment;
    json_.attribute("kind", inSource ? "inSource" : "external");
    if (finding.suppression == SuppressionKind::Baseline) {
      json_.attribute("justification", "in the baseline");
    } else if (!finding.justification.empty()) {
      json_.text("justification", finding.justification);
    }
  }

  void writePlace(const Location& given) {
    const Location location = report_.anchorOf(given);
    const std::string_view path = report_.repositoryPathOf(location);
    json_.attributeObject("physicalLocation", [&] {
      json_.attributeObject("artifactLocation", [&] {
        json_.attribute("uri", uriOf(path));
        if (!path.starts_with('/')) json_.attribute("uriBaseId", kBase);
      });
      json_.attributeObject("region", [&] {
        const std::size_t start = std::max(location.position.column, 1U) - 1;
        json_.attribute("startLine", location.position.line);
        json_.attribute("startColumn", columnAt(location, start));
        if (location.length != 0) {
          json_.attribute("endColumn", columnAt(location, start + location.length));
        }
      });
    });
  }

  /// The column, in UTF-16 code units, of a byte of the location's line.
  std::size_t columnAt(const Location& location, std::size_t offset) {
    const std::string_view before = sources_.lineAt(location).value_or("").substr(0, offset);
    if (before.size() != offset || !llvm::json::isUTF8(before)) return offset + 1;
    std::size_t column = 1;
    for (const char character : before) {
      const auto byte = static_cast<unsigned char>(character);
      if ((byte & 0xC0) != 0x80) column += byte >= 0xF0 ? 2 : 1;
    }
    return column;
  }

  JsonWriter& json_;
  const Report& report_;
  const SarifSelection& selection_;
  std::vector<RuleDescription> rules_;
  std::map<std::string, std::size_t> ruleIndex_;
  SourceLines sources_{report_.overlays};
};

}  // namespace

std::string sarifLogOf(const Report& report, const SarifSelection& selection) {
  return JsonWriter::document([&](JsonWriter& json) {
    json.object([&] {
      json.attribute("$schema", kSchema);
      json.attribute("version", "2.1.0");
      json.attributeArray(
          "runs", [&] { json.object([&] { SarifWriter(json, report, selection).writeRun(); }); });
    });
  });
}

std::string renderSarif(const Report& report) {
  SarifSelection all{.findings = std::vector<std::size_t>(report.findings.size())};
  std::iota(all.findings.begin(), all.findings.end(), 0);
  return sarifLogOf(report, all);
}

}  // namespace layerlint
