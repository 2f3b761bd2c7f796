#include <gmock/gmock.h>

#include <filesystem>

#include "support/cmake_project.h"
#include "support/text.h"
#include "targets/property_value.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Everything can include everything, so that only the links are at fault.
class Links : public testing::Test {
 protected:
  /// NAME/NAME.cpp, which includes NAME/NAME.h and then `includes`.
  void addModule(const std::string& name, const std::vector<std::string>& includes = {}) {
    std::string text = concat("#include \"", name, ".h\"\n");
    for (const std::string& header : includes) text += concat("#include \"", header, "\"\n");
    project_.write(concat(name, '/', name, ".cpp"), text);
    project_.write(concat(name, '/', name, ".h"), "#pragma once\n");
  }

  void configure(std::string_view body) {
    project_.describe(concat(R"(
      include_directories(.)
      function(library name)
        add_library(${name} ${ARGN} ${name}/${name}.cpp)
      endfunction()
      layerlint_add_target(layers)
      )",
                             body));
    project_.configure();
  }

  /// "a b" for each finding in which target a includes a header of target b.
  std::vector<std::string> crossings() const {
    const ProcessResult result = project_.scan();
    EXPECT_EQ(result.exitCode, 0) << result.output << result.errors;
    std::vector<std::string> found;
    for (const std::string_view line : split(result.output, '\n')) {
      if (!line.ends_with("[undeclared-link]")) continue;
      const std::vector<std::string_view> parts = split(line, '\'');
      found.push_back(concat(parts.at(1), ' ', parts.at(3)));
    }
    return found;
  }

  CMakeProject project_{{{"layerlint.yaml", "version: 1\n"}}};
};

TEST_F(Links, FollowPublicDependenciesOnly) {
  for (const char* name : {"base", "open", "closed"}) addModule(name);
  for (const char* name :
       {"none", "direct", "aliased", "public", "private", "cond", "off", "whole"}) {
    addModule(name, {"base/base.h"});
  }
  configure(R"(
    foreach(name base open closed none direct aliased public private cond off whole)
      library(${name})
    endforeach()
    add_library(p::base ALIAS base)
    target_link_libraries(open PUBLIC base)
    target_link_libraries(closed PRIVATE base)
    target_link_libraries(direct base m)
    target_link_libraries(aliased PRIVATE $<BUILD_INTERFACE:p::base>)
    target_link_libraries(public PRIVATE open)
    target_link_libraries(private PRIVATE closed)
    target_link_libraries(cond PRIVATE $<$<LINK_LANGUAGE:CXX>:base>)
    target_link_libraries(off PRIVATE $<$<AND:$<BOOL:OFF>,$<NOT:$<STREQUAL:a,b>>>:base>)
    target_link_libraries(whole PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,m,base>"))");
  EXPECT_THAT(crossings(), ElementsAre("none base", "off base", "private base"));
  EXPECT_THAT(project_.scan().output,
              testing::StartsWith("none/none.cpp:2:10: warning: target 'none' includes base/base.h "
                                  "of target 'base', which it does not link [undeclared-link]\n"
                                  "none/none.cpp:2:10: note: if that is intended, add "
                                  "target_link_libraries(none PRIVATE base)\n"));
}

TEST_F(Links, MindInterfaceObjectAndImportedLibraries) {
  for (const char* name : {"base", "part"}) addModule(name);
  project_.write("headers/h.h", "#include \"base/base.h\"\n");
  project_.write("unread/u.h", "#include \"base/base.h\"\n");
  project_.write("vendor/v.h", "");
  addModule("host", {"part/part.h"});
  addModule("piece", {"host/host.h"});
  addModule("good", {"headers/h.h", "base/base.h", "part/part.h", "vendor/v.h"});
  addModule("bad", {"headers/h.h", "part/part.h", "vendor/v.h"});
  configure(R"(
    library(base)
    library(part OBJECT)
    library(piece OBJECT)
    library(host $<TARGET_OBJECTS:part> $<TARGET_OBJECTS:piece>)
    add_library(headers INTERFACE)
    target_include_directories(headers INTERFACE headers)
    target_link_libraries(headers INTERFACE base)
    add_library(unread INTERFACE)
    target_sources(unread INTERFACE FILE_SET HEADERS FILES unread/u.h)
    add_library(vendor::v INTERFACE IMPORTED)
    target_include_directories(vendor::v INTERFACE vendor)
    target_link_libraries(vendor::v INTERFACE headers)
    library(good)
    target_link_libraries(good PRIVATE host vendor::v)
    library(bad))");
  EXPECT_THAT(crossings(), ElementsAre("bad headers", "bad part", "bad vendor::v", "unread base"));
}

TEST_F(Links, DoNotBlameSharedOrUnownedHeadersOrCodeThatIsLeftOut) {
  project_.write("loose/x.h", "");
  project_.write("config.h", "");
  project_.write("include/shared.h", "");
  project_.write("include/b.h", "");
  project_.write("b/b.cpp", "#include \"include/b.h\"\n#include \"include/shared.h\"\n");
  addModule("a", {"loose/x.h", "config.h", "include/shared.h", "include/b.h"});
  addModule("c", {"loose/x.h", "config.h", "include/shared.h"});
  project_.write("c/c.h", "#ifdef WITH_A\n#include \"a/a.h\"\n#endif\n");
  project_.write("c/win32.cpp", "#include \"a/a.h\"\n");
  project_.write("main.cpp", "#include \"config.h\"\n#include \"a/a.h\"\n");
  project_.write("tests/a_test.cpp", "#include \"a/a.h\"\n#include \"util.h\"\n");
  project_.write("tests/util.cpp", "#include \"util.h\"\n");
  project_.write("tests/util.h", "");
  configure(R"(
    foreach(name a b c)
      library(${name})
      target_include_directories(${name} PUBLIC . include)
    endforeach()
    add_executable(main main.cpp c/c.h tests/util.cpp)
    target_link_libraries(main a)
    add_executable(a_test tests/a_test.cpp a/a.cpp))");
  EXPECT_THAT(crossings(), ElementsAre("a b"));
}

TEST_F(Links, DoNotTakeNeighboursOrProgramsForOwners) {
  for (const char* name : {"base", "lister"}) addModule(name);
  for (const char* name : {"base/config.h", "lister/other.h", "vendor/v.h"})
    project_.write(name, "");
  project_.write("base/CMakeLists.txt", R"(
    add_library(base base.cpp)
    add_library(config INTERFACE)
    target_include_directories(config INTERFACE ..))");
  addModule("user", {"base/config.h", "lister/other.h", "vendor/v.h", "base/base.h"});
  addModule("cases", {"user/user.h"});
  addModule("app");
  configure(R"(
    add_subdirectory(base)
    library(lister lister/lister.h)
    library(user)
    target_link_libraries(user config)
    library(cases OBJECT)
    add_executable(app app/app.cpp vendor/v.h $<TARGET_OBJECTS:cases>)
    target_link_libraries(app user))");
  EXPECT_THAT(crossings(), ElementsAre("user base"));
}

TEST_F(Links, TellLibrariesInOneFolderApartAndKeepThemFromPrograms) {
  project_.write("src/a.cpp", "#include \"b.h\"\n#include \"app/app.h\"\n");
  project_.write("src/b.cpp", "#include \"b.h\"\n");
  project_.write("src/b.h", "");
  addModule("app", {"src/b.h"});
  configure(R"(
    add_library(a src/a.cpp)
    add_library(b src/b.cpp)
    add_executable(app app/app.cpp)
    target_link_libraries(app b))");
  EXPECT_THAT(crossings(), ElementsAre("a b", "a app"));
}

TEST_F(Links, MakeTargetsSetsForRules) {
  addModule("high");
  addModule("low", {"high/high.h"});
  project_.write("low/detail/unread.h", "#include \"high/high.h\"\n");
  project_.write("low/CMakeLists.txt", "add_library(low low.cpp)\ntarget_link_libraries(low high)");
  project_.write(
      "layerlint.yaml",
      "version: 1\nrules: [{name: up, forbid: {from: 'target:low', to: 'target:high'}}]");
  configure("library(high)\nadd_subdirectory(low)");
  const ProcessResult result = project_.scan();
  EXPECT_THAT(result.errors, HasSubstr("2 errors, 0 warnings"));
  EXPECT_THAT(result.output, HasSubstr("low/detail/unread.h:1:10: error"));

  project_.write("build/layerlint-targets.txt", "layerlint targets 1\ntarget low\n");
  EXPECT_THAT(project_.scan().errors, HasSubstr("targets is damaged"));
}

TEST_F(Links, AreAllDeclaredInGoogleTest) {
  if (!isFolder("/usr/src/googletest")) GTEST_SKIP() << "Debian's googletest is not installed";
  std::filesystem::copy("/usr/src/googletest", project_.path("gt"),
                        std::filesystem::copy_options::recursive);
  project_.write("stray.cpp", "#include \"gt/googlemock/include/gmock/gmock.h\"\n");
  project_.describe(R"(
    add_subdirectory(gt)
    add_library(stray stray.cpp)
    target_link_libraries(stray gtest)
    target_include_directories(stray PRIVATE gt/googlemock/include)
    layerlint_add_target(layers))");
  project_.configure({"-Wno-error=dev", "-Dgtest_build_tests=ON", "-Dgmock_build_tests=ON",
                      "-Dgtest_build_samples=ON"});
  EXPECT_THAT(crossings(), ElementsAre("stray gmock"));
}

TEST(PropertyValue, HoldsWhateverMayBeInIt) {
  using Kind = PropertyItem::Kind;
  const auto plain = [](const char* text) { return PropertyItem{Kind::Plain, text}; };
  EXPECT_THAT(itemsOf("a;;$<$<CONFIG:Debug>:b;c>;$<IF:$<PLATFORM_ID:X>,d,e>"),
              ElementsAre(plain("a"), plain("b"), plain("c"), plain("d"), plain("e")));
  EXPECT_THAT(itemsOf("$<$<AND:$<CONFIG:X>,$<NOT:1>>:a>;$<INSTALL_INTERFACE:b>;/c/$<CONFIG>;$<1:d"),
              ElementsAre(PropertyItem{Kind::Unknown}));
  EXPECT_THAT(itemsOf("$<LINK_ONLY:$<1:a::b;c>>;$<TARGET_OBJECTS:o>;/x,y:z>"),
              ElementsAre(PropertyItem{Kind::LinkOnly, "a::b"}, PropertyItem{Kind::LinkOnly, "c"},
                          PropertyItem{Kind::ObjectsOf, "o"}, plain("/x,y:z>")));
}

}  // namespace
}  // namespace layerlint::test
