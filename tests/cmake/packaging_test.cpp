// Each way of getting layerlint, and then the story of adopting it, away from this checkout.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/cmake_project.h"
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

  /// The path of the package that CPack makes.
  std::string pack(const std::string& generator, std::string_view extension) {
    const std::string folder = project_.path("../packages");
    project_.tool(
        {"cpack", "--config", buildPath("CPackConfig.cmake"), "-G", generator, "-B", folder});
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
    project_.tool({"git", "-C", folder, "tag", "v1"});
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

TEST_F(Packaging, TheTarballWorks) {
  const std::string tarball = pack("TGZ", ".tar.gz");
  makeFolders(project_.path("../prefix"));
  project_.tool({"tar", "xzf", tarball, "--strip-components=1", "-C", "../prefix"});
  adoptFrom(project_.path("../prefix"));
}

TEST_F(Packaging, TheDebWorksAndNamesItsDependencies) {
  if (!findOnPath("dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
  const std::string deb = pack("DEB", ".deb");
  const std::string depends = project_.tool({"dpkg-deb", "--field", deb, "Depends"}).output;
  for (const char* name : {"doxygen", "libc6 \\(>=", "libfyaml", "libexpat1"}) {
    EXPECT_THAT(depends, ContainsRegex(name));
  }
  EXPECT_THAT(depends, Not(ContainsRegex("llvm|clang")));
  project_.tool({"dpkg-deb", "--extract", deb, "../root"});
  EXPECT_THAT(project_.tool({"file", "../root/usr/bin/layerlint"}).output, HasSubstr(", stripped"));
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
                        "\n  rev: v1\n  hooks: [{id: layerlint}, {id: layerlint-all}]\n"));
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
}

}  // namespace
}  // namespace layerlint::test
