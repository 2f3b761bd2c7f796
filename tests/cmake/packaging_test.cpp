// Each way of getting layerlint, and then the story of adopting it, away from this checkout.
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>
#include <stdexcept>

#include "support/cmake_project.h"
#include "support/manual_page.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// The -D option that picks the LLVM that this build uses.
std::string sameLlvm() {
  const std::string cache = readFile(buildPath("CMakeCache.txt"), "CMake's cache", kMebibyte);
  const std::size_t start = cache.find("\nLAYERLINT_LLVM_CONFIG:") + 1;
  return "-D" + cache.substr(start, cache.find('\n', start) - start);
}

/// The page's example that has `word` in it, with its blanks filled in.
std::string exampleIn(std::string_view page, std::string_view word, const Files& blanks) {
  for (CodeBlock& block : readManualPage(page).blocks) {
    if (block.text.find(word) == npos) continue;
    for (const auto& [blank, text] : blanks) {
      block.text.replace(block.text.find(blank), blank.size(), text);
    }
    return block.text;
  }
  throw std::runtime_error(concat(page, " has no example with ", word));
}

class Packaging : public testing::Test {
 protected:
  void describe(std::string_view getLayerlint) {
    project_.write(
        "CMakeLists.txt",
        concat("cmake_minimum_required(VERSION 3.25)\nproject(old CXX)\n", getLayerlint, R"(
      add_library(low low/a.cpp low/b.cpp)
      target_include_directories(low PRIVATE .)
      layerlint_add_target(layers RULES layerlint.yaml BASELINE layerlint.baseline))"));
  }

  void adoptFrom(const std::string& prefix) {
    describe("find_package(layerlint 0.1 REQUIRED)");
    project_.configure({"-DCMAKE_PREFIX_PATH=" + prefix});
    EXPECT_THAT(project_.read("build/build.ninja"), Not(HasSubstr(buildPath("bin"))));
    adopt(joinPath(prefix, "bin/layerlint"));
    for (const char* name :
         {"layerlint/clang/include/stddef.h", "layerlint/docs/cmake.md",
          "layerlint/licenses/LLVM.txt", "man/man1/layerlint.1",
          "bash-completion/completions/layerlint", "zsh/vendor-completions/_layerlint"}) {
      EXPECT_GT(stampOf(concat(prefix, "/share/", name)).size, 0U) << name;
    }
  }

  void adopt(const std::string& program) {
    const ProcessResult before = runProcess({.arguments = {program}, .folder = project_.root()});
    EXPECT_EQ(before.exitCode, 1);
    EXPECT_THAT(before.errors, HasSubstr("2 errors, 0 warnings"));

    project_.tool({program, "baseline", "--baseline", "layerlint.baseline"});
    const ProcessResult green = project_.build("layers");
    EXPECT_EQ(green.exitCode, 0) << green.output;

    project_.write("low/a.cpp", "#include \"high/y.h\"\n" + project_.read("low/a.cpp"));
    const ProcessResult red = project_.build("layers");
    EXPECT_NE(red.exitCode, 0);
    EXPECT_THAT(project_.diagnosticsIn(red), StartsWith("low/a.cpp:1:10: error: "));
    EXPECT_THAT(red.output, HasSubstr("1 error, 0 warnings, 2 in the baseline"));

    project_.write("low/b.cpp", "");
    EXPECT_THAT(project_.build("layers").output, HasSubstr("fixed: up in=low/b.cpp"));
    project_.tool({program, "baseline", "--baseline", "layerlint.baseline", "--prune"});
    EXPECT_EQ(project_.read("layerlint.baseline"),
              "# layerlint baseline, version 2\n"
              "up in=low/a.cpp includes=high/x.h with=high/x.h\n"
              "# end of baseline\n");
    EXPECT_NE(project_.build("layers").exitCode, 0);
  }

  /// Makes a package, and returns its path.
  std::string pack(const std::string& kind, std::string_view extension) {
    const std::string folder = project_.path("../packages");
    project_.tool({sourcePath("cmake/dist/pack"), "--fast", buildPath(""), folder, kind});
    const std::vector<FolderEntry> entries = listFolder(folder).value();
    for (const FolderEntry& entry : entries) {
      if (entry.name.ends_with(extension)) return joinPath(folder, entry.name);
    }
    return "no package";
  }

  /// A git repository of the named parts of this checkout, as they are now.
  std::string publish(std::initializer_list<const char*> parts) {
    const std::string folder = project_.path("../layerlint.git");
    makeFolders(folder);
    for (const char* part : parts) {
      std::filesystem::copy(sourcePath(part), joinPath(folder, part),
                            std::filesystem::copy_options::recursive);
    }
    commitAll(folder);
    return "file://" + folder;
  }

  void commitAll(const std::string& folder) {
    project_.tool({"git", "init", "-q", "-b", "main", folder});
    project_.tool({"git", "-C", folder, "add", "."});
    project_.tool({"git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost",
                   "-c", "commit.gpgsign=false", "commit", "-qm", "all"});
    project_.tool({"git", "-C", folder, "tag", "-f", "v1"});
  }

  CMakeProject project_{{{"layerlint.yaml",
                          "version: 1\nextends: [hygiene]\n"
                          "rules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n"},
                         {".gitignore", "build\n"},
                         {"low/a.cpp", "#include <stddef.h>\n#include \"high/x.h\"\n"},
                         {"low/b.cpp", "#include \"high/x.h\"\n"},
                         {"high/x.h", "#pragma once\n"},
                         {"high/y.h", "#pragma once\n"}}};
};

TEST_F(Packaging, AnInstallationWorksAfterItHasMoved) {
  project_.tool({"cmake", "--install", buildPath(""), "--prefix", project_.path("../prefix")});
  std::filesystem::rename(project_.path("../prefix"), project_.path("../moved here"));
  adoptFrom(project_.path("../moved here"));
}

TEST_F(Packaging, TheTarballWorksInARootFolderThatHoldsNothingElse) {
  const std::string root = project_.path("../root");
  makeFolders(root);
  project_.tool({"tar", "xzf", pack("tarball", ".tar.gz"), "--strip-components=1", "-C", root});
  for (const char* part :
       {"LLVM", "CLI11", "libfyaml", "Expat", "zlib", "Zstandard", "glibc", "GCC"}) {
    EXPECT_GT(stampOf(concat(root, "/share/layerlint/licenses/", part, ".txt")).size, 0U) << part;
  }
  adoptFrom(root);

  // Root may change its root folder, and others may in a user namespace.
  Arguments enter = {"unshare", "--root=" + root};
  const auto inRoot = [&](const Arguments& arguments) {
    Arguments command = enter;
    command.insert(command.end(), arguments.begin(), arguments.end());
    return runProcess({.arguments = command, .environment = {"PATH=/usr/bin:/bin"}});
  };
  if (project_.tool({"id", "-u"}).output != "0\n") {
    enter.emplace_back("--map-root-user");
    if (runProcess({.arguments = {"unshare", "--map-root-user", "true"}}).exitCode != 0) {
      GTEST_SKIP() << "this user can make no user namespace";
    }
  }
  // Off the PATH, and with no /proc to say where it is.
  makeFolders(root + "/opt");
  project_.tool({"mv", root + "/bin", root + "/share", root + "/opt"});
  project_.remove("build");
  project_.write(
      "build/compile_commands.json",
      R"([{"directory": "/p", "file": "low/a.cpp", "command": "g++ -I. -c low/a.cpp"}])");
  project_.tool({"cp", "-R", ".", root + "/p"});
  const ProcessResult found =
      inRoot({"/opt/bin/layerlint", "--rules=/p/layerlint.yaml", "--doxygen=off"});
  EXPECT_EQ(found.exitCode, 1) << found.errors;
  EXPECT_THAT(found.output, HasSubstr("low/a.cpp:3:10: error: "));
  EXPECT_THAT(found.output, Not(HasSubstr("stddef.h")));
  EXPECT_THAT(inRoot({"/opt/bin/layerlint", "--rules=/p/layerlint.yaml"}).errors,
              ContainsRegex("Doxygen is not installed.*--doxygen off"));
}

TEST_F(Packaging, TheManualsLinesPinTheTarballByItsHash) {
  const std::string tarball = pack("tarball", ".tar.gz");
  const auto pin = [&](std::string_view hash) {
    describe(exampleIn(
        "docs/installing.md", "URL_HASH",
        {{"<the tarball's URL>", "file://" + tarball}, {"<its hash>", std::string(hash)}}));
  };
  pin(std::string(64, '0'));
  const ProcessResult refused = project_.tryConfigure();
  EXPECT_NE(refused.exitCode, 0);
  const std::string hash = project_.read("../packages/SHA256SUMS").substr(0, 64);
  EXPECT_THAT(refused.output + refused.errors, HasSubstr(hash));

  pin(hash);
  project_.configure();
  EXPECT_THAT(project_.read("build/build.ninja"), Not(HasSubstr(buildPath("bin"))));
  adopt(project_.path("build/_deps/layerlint-src/bin/layerlint"));
}

TEST_F(Packaging, TheManualsLinesGiveTheRemedyForABadDownload) {
  const std::string tarball = pack("tarball", ".tar.gz");
  const std::string hash = project_.read("../packages/SHA256SUMS").substr(0, 64);
  // Returns CMake's messages, without its line breaks.
  const auto pin = [&](const std::string& file, const std::string& expected, int exitCode) {
    describe(exampleIn("docs/installing.md", "file(DOWNLOAD",
                       {{"<the tarball's URL>", "file://" + file}, {"<its hash>", expected}}));
    const ProcessResult result = project_.tryConfigure();
    EXPECT_EQ(result.exitCode, exitCode) << result.errors;
    return std::regex_replace(result.errors, std::regex("\\s+"), " ");
  };
  EXPECT_THAT(pin(tarball + ".gone", hash, 1), HasSubstr("Check the URL."));
  const std::string wrong(64, '0');
  EXPECT_THAT(pin(tarball, wrong, 1), ContainsRegex(hash + ".*SHA256SUMS.*do not use it"));
  EXPECT_FALSE(entryExists(project_.path(concat("build/_deps/layerlint-", wrong, "/unpacked"))));

  pin(tarball, hash, 0);
  EXPECT_THAT(project_.read("build/build.ninja"), HasSubstr("layerlint-" + hash));
  // A second configure downloads nothing.
  pin(tarball + ".gone", hash, 0);
  project_.write("layerlint.baseline", "# layerlint baseline, version 2\n# end of baseline\n");
  EXPECT_THAT(project_.build("layers").output, HasSubstr("2 errors, 0 warnings"));
}

TEST_F(Packaging, InitsAdviceFindsThePackageBehindALink) {
  project_.remove("layerlint.yaml");
  project_.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(old NONE)\n");
  project_.compile("low/a.cpp", "-I.");
  const std::string advice = project_.tool({buildPath("bin/layerlint"), "init"}).output;
  const auto lineWith = [&](std::string_view word) {
    const std::size_t start = advice.find(word);
    return advice.substr(start, advice.find('\n', start) - start);
  };
  project_.write("CMakeLists.txt", project_.read("CMakeLists.txt") + lineWith("find_package"));
  makeFolders(project_.path("../links"));
  std::filesystem::create_symlink(buildPath("bin/layerlint"), project_.path("../links/layerlint"));
  const ProcessResult result = runProcess(
      {.arguments = {"sh", "-c", "cmake -G Ninja -B ../linked " + lineWith("-Dlayerlint_DIR")},
       .folder = project_.root(),
       .environment = {concat("PATH=", project_.path("../links:"), join(pathFolders(), ":"))}});
  EXPECT_EQ(result.exitCode, 0) << result.errors;
}

TEST_F(Packaging, AProgramCopiedAloneSaysWhereItsPacksBelong) {
  makeFolders(project_.path("../bin"));
  project_.tool({"cp", buildPath("bin/layerlint"), "../bin"});
  const ProcessResult result =
      runProcess({.arguments = {project_.path("../bin/layerlint")}, .folder = project_.root()});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, ContainsRegex("share/layerlint/rules'.*bin and share together"));
}

TEST_F(Packaging, TheWheelWorksWithPipPipxAndPreCommit) {
  const std::string wheel = pack("wheel", ".whl");
  project_.tool({"/usr/bin/python3", "-m", "venv", "--without-pip", "../venv"});
  project_.tool({"/usr/bin/python3", "-m", "pip", "--python", "../venv/bin/python", "install",
                 "--no-index", wheel});
  const std::string program = project_.path("../venv/bin/layerlint");
  EXPECT_THAT(
      project_.tool({program, "--version"}).output,
      ContainsRegex(concat("^layerlint ", split(fileName(wheel), '-')[1], " \\(Clang [0-9]+\\.")));
  EXPECT_EQ(project_.tool({program, "--print-cmake-dir"}).output,
            project_.path("../venv/share/cmake/layerlint\n"));
  adoptFrom(project_.path("../venv"));

  // Debian's own wheels stand in for the index.
  const auto offline = [&](const Arguments& command) {
    return runProcess({.arguments = command,
                       .folder = project_.root(),
                       .environment = {"PIP_NO_INDEX=1", "PIP_FIND_LINKS=/usr/share/python-wheels",
                                       "PIPX_HOME=" + project_.path("../pipx"),
                                       "PRE_COMMIT_HOME=" + project_.path("../pre-commit")}});
  };
  const ProcessResult run = offline({"pipx", "run", "--spec", wheel, "layerlint"});
  EXPECT_THAT(run.output, HasSubstr("low/a.cpp:1:10: error: ")) << run.errors;

  project_.write(".pre-commit-config.yaml",
                 exampleIn("docs/installing.md", "additional_dependencies",
                           {{"<the URL of layerlint's repository>",
                             publish({".pre-commit-hooks.yaml", "pyproject.toml"})},
                            {"<a tag>", "v1"},
                            {"<the wheel's URL>", "file://" + wheel}}));
  commitAll(project_.root());
  EXPECT_THAT(offline({"pre-commit", "run", "--all-files"}).output,
              HasSubstr("low/a.cpp:1:10: error: "));
}

TEST_F(Packaging, TheDebWorksAndNamesItsDependencies) {
  if (!findOnPath("dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
  const std::string deb = pack("deb", ".deb");
  const std::string depends = project_.tool({"dpkg-deb", "--field", deb, "Depends"}).output;
  for (const char* name : {"doxygen", "libc6 \\(>=", "libfyaml", "libexpat1"}) {
    EXPECT_THAT(depends, ContainsRegex(name));
  }
  EXPECT_THAT(depends, Not(ContainsRegex("llvm|clang")));
  project_.tool({"dpkg-deb", "--extract", deb, "../root"});
  EXPECT_THAT(project_.tool({"file", "../root/usr/bin/layerlint"}).output, HasSubstr(", stripped"));
  // The C++ library is either a dependency or linked in.
  EXPECT_NE(depends.find("libstdc++") != npos,
            isRegularFile(project_.path("../root/usr/share/layerlint/licenses/GCC.txt")));
  adoptFrom(project_.path("../root/usr"));
}

TEST_F(Packaging, FetchContentWorksAndLeavesTheParentAlone) {
  describe(
      concat("include(FetchContent)\nFetchContent_Declare(layerlint GIT_TAG v1 GIT_REPOSITORY ",
             publish({"CMakeLists.txt", "cmake", "tool", "rules", "docs"}),
             ")\nFetchContent_MakeAvailable(layerlint)\nenable_testing()"));
  // Unoptimised, which is quicker to build.
  project_.configure({"-DCMAKE_BUILD_TYPE=None", sameLlvm(),
                      "-DCMAKE_CXX_COMPILER_LAUNCHER=" + findOnPath("ccache").value_or("")});
  project_.tool({"cmake", "--build", "build", "--target", "layerlint", "--parallel",
                 std::to_string(availableCores())});
  adopt(project_.path("build/_deps/layerlint-build/bin/layerlint"));

  const std::string commands = project_.read("build/compile_commands.json");
  EXPECT_THAT(commands, Not(ContainsRegex("layerlint-src|-std=|-Wall")));
  EXPECT_THAT(project_.tool({"ctest", "--test-dir", "build", "-N"}).output,
              HasSubstr("Total Tests: 0"));
  project_.tool({"cmake", "--install", "build", "--prefix", project_.path("../prefix")});
  EXPECT_FALSE(isFolder(project_.path("../prefix")));
  EXPECT_FALSE(isRegularFile(project_.path("build/CPackConfig.cmake")));
}

TEST_F(Packaging, ThePreCommitHookStopsAForbiddenInclude) {
  if (!findOnPath("pre-commit")) GTEST_SKIP() << "pre-commit is not installed";
  project_.write(".pre-commit-config.yaml",
                 concat("repos:\n- repo: ", publish({".pre-commit-hooks.yaml"}),
                        "\n  rev: v1\n  hooks: [{id: layerlint}, {id: layerlint-all}, "
                        "{id: layerlint-staged}]\n"));
  project_.compile("low/a.cpp", "-I.");
  commitAll(project_.root());
  const auto stage = [&](const std::string& file, const std::string& text, const char* hook) {
    project_.write(file, text);
    project_.tool({"git", "add", file});
    return runProcess({.arguments = {"pre-commit", "run", hook},
                       .folder = project_.root(),
                       .environment = {concat("PATH=", buildPath("bin:"), join(pathFolders(), ":")),
                                       "PRE_COMMIT_HOME=" + project_.path("../pre-commit")}});
  };
  EXPECT_THAT(stage("low/c.h", "#pragma once\n", "layerlint").output, HasSubstr("Passed"));
  EXPECT_THAT(stage("low/c.h", "#pragma once\n", "layerlint-all").output, HasSubstr("2 errors"));
  const ProcessResult stopped =
      stage("low/c.h", "#pragma once\n#include \"high/y.h\"\n", "layerlint");
  EXPECT_EQ(stopped.exitCode, 1);
  EXPECT_THAT(stopped.output, HasSubstr("low/c.h:2:10: error"));
  EXPECT_THAT(stopped.output, Not(HasSubstr("low/a.cpp")));
  EXPECT_THAT(stage("low/c.h", project_.read("low/c.h"), "layerlint-staged").output,
              HasSubstr("1 error"));
  commitAll(project_.root());
  EXPECT_THAT(stage("low/c.h", "\n" + project_.read("low/c.h"), "layerlint-staged").output,
              HasSubstr("Passed"));
}

}  // namespace
}  // namespace layerlint::test
