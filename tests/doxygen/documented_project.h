#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "support/paths.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

/// A project that the real Doxygen documents, into a folder beside it.
class DocumentedProject : public Project {
 public:
  explicit DocumentedProject(const Files& files = {}, std::string_view folderName = "project")
      : Project({{"layerlint.yaml", "version: 1\n"}}, folderName) {
    for (const auto& [name, contents] : files) write(name, contents);
  }

  /// Writes ../docs/xml.
  void documentAsXml(std::string_view settings = {}) const {
    document(concat("GENERATE_XML = YES\nGENERATE_HTML = NO\nHAVE_DOT = NO\n", settings));
  }

  /// Writes ../docs/html, with dot files, SVG and maps.
  void documentAsHtml(std::string_view settings = {}) const {
    document(
        concat("EXTRACT_ALL = YES\nHAVE_DOT = YES\nDOT_CLEANUP = NO\nDOT_IMAGE_FORMAT = svg\n"
               "DIRECTORY_GRAPH = NO\nGENERATE_LEGEND = NO\nSEARCHENGINE = NO\n",
               settings));
  }

  /// A new folder with only those files of `folder` whose names end so, and lack `without`.
  std::string only(std::string_view ending, std::string_view without = "?",
                   std::string_view folder = "../docs") const {
    namespace fs = std::filesystem;
    const fs::path from = path(folder);
    const fs::path to = path("../only");
    fs::remove_all(to);
    for (const fs::path& file : fs::recursive_directory_iterator(from)) {
      const std::string name = file.filename();
      if (!name.ends_with(ending) || name.find(without) != std::string::npos) continue;
      const fs::path copy = to / file.lexically_relative(from);
      fs::create_directories(copy.parent_path());
      fs::copy(file, copy);
    }
    return to;
  }

  ProcessResult check(std::string_view output = "../docs") const {
    return run({"--doxygen", std::string(output)});
  }

  ProcessResult checkWithoutScan(std::string_view output = "../docs") const {
    return run({"--no-scan", "--doxygen", std::string(output)});
  }

 private:
  void document(std::string_view settings) const {
    remove("../docs");
    write("../Doxyfile", concat("RECURSIVE = YES\nQUIET = YES\nGENERATE_LATEX = NO\n"
                                "OUTPUT_DIRECTORY = ../docs\n",
                                settings, '\n'));
    tool({"doxygen", "../Doxyfile"});
  }
};

/// The errors and warnings that a run printed, without their notes.
inline std::vector<std::string> findingsOf(const ProcessResult& result) {
  std::vector<std::string> findings;
  for (const std::string_view line : split(result.output, '\n')) {
    if (line.find(": note: ") == std::string_view::npos) findings.emplace_back(line);
  }
  return findings;
}

/// Matches text that has each of the parts.
template <typename... Parts>
auto says(const Parts&... parts) {
  return testing::AllOf(testing::HasSubstr(parts)...);
}

}  // namespace layerlint::test
