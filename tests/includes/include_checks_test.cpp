// What counts as a use, and which header is meant for it.
#include <gmock/gmock.h>

#include "includes/indexed_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct UseCase {
  const char* name;
  const char* header;  ///< Of used.h, which can see base.h.
  const char* code;    ///< Follows the includes of base.h and used.h.
};

constexpr char kBase[] = R"(struct Base { int value; };
struct Late;
Late& late();
template <class T> struct Traits { static const int size = 0; };
template <class T> struct Owner { T* held; ~Owner() { delete held; } };
template <class T> int sizeOf() { return Traits<T>::size; }
template <class T> bool isSame(const T& value) { return value == value; }
template <class T> T twice(T);
struct Pimpl { Owner<Late> owner; };
#define DROP(x)
)";

constexpr UseCase kUses[] = {
    {"Macro", "#define ONE 1", "int a = ONE;"},
    {"TestedMacro", "#define HAVE_X", "#ifdef HAVE_X\n#endif"},
    {"MacroOfAnotherConfiguration", "/* #undef HAVE_X */\n#define OTHER", "#if HAVE_X\n#endif"},
    {"Operator", "Base operator+(Base, Base);", "Base a = Base() + Base();"},
    {"Literal", "Base operator\"\"_b(unsigned long long);", "Base a = 1_b;"},
    {"Enumerator", "enum { kRed };", "int a = kRed;"},
    {"Alias", "using Id = int;", "Id a;"},
    {"Concept", "template <class T> concept Any = true;", "template <Any T> void f(T);"},
    {"UsingDeclaration", "namespace n { using ::Base; }", "n::Base a;"},
    {"NamespaceAlias", "namespace n { int f(); }", "namespace m = n;"},
    {"Redeclaration", "extern \"C\" void f();", "void f() {}"},
    {"MemberThroughAuto", "struct Late { int x; };", "int a = late().x;"},
    {"ConversionToBase", "struct Late : Base {};", "Base& a = late();"},
    {"ConversionFunction", "struct Late { operator int(); };", "int a = late();"},
    {"Delete", "struct Late { ~Late(); };", "void f() { delete &late(); }"},
    {"Sizeof", "struct Late {};", "int a = sizeof(late());"},
    {"RangeFor", "int* begin(Base&); int* end(Base&);", "void f(Base b) { for (int i : b) {} }"},
    {"ImplicitDestructor", "struct Late { ~Late(); };", "void f() { Pimpl p; }"},
    {"Specialisation", "template <> struct Traits<Base> { static const int size = 1; };",
     "int a = Traits<Base>::size;"},
    {"SpecialisationInATemplate", "template <> struct Traits<Base> { static const int size = 1; };",
     "int a = sizeOf<Base>();"},
    {"SpecialisationForABuiltinType",
     "template <> struct Traits<int> { static const int size = 1; };", "int a = sizeOf<int>();"},
    {"OperatorInATemplate", "bool operator==(const Base&, const Base&);",
     "bool a = isSame(Base());"},
    {"DefinitionOfATemplate", "template <class T> T twice(T t) { return t + t; }", "int a;"},
    {"DependentCall", "void visit(int);", "template <class T> void f(T t) { visit(t); }"},
    {"DependentMember", "struct Late { void run(); };",
     "template <class T> void f(T t) { t.run(); }"},
    {"UntakenBranch", "void trace();", "void f() {\n#ifdef DEBUG\ntrace();\n#endif\n}"},
    {"UntakenOnBothSides", "int other();\n#ifdef _WIN32\nstruct Handle {};\n#endif",
     "#ifdef _WIN32\nHandle a;\n#endif"},
    {"UntakenAfterAComment", "void trace();", "#ifdef DEBUG\n// A sentence.\ntrace();\n#endif"},
    {"DroppedArgument", "bool isValid();", "void f() { DROP(isValid()); }"},
    {"MacroBody", "void trace();", "#define TRACE trace()"},
    {"DependentPlacementNew", "void* operator new(decltype(sizeof 0), Base);",
     "template <class T> T* f(Base b) { return new (b) T; }"},
    {"DeductionGuide", "Owner(int*) -> Owner<int>;", "void f() { Owner owner{new int}; }"},
    {"DefaultedComparison", "bool operator==(const Base&, const Base&);",
     "struct Two { Base base; bool operator==(const Two&) const = default; };"},
    {"StructuredBinding",
     "namespace std { template <class> struct tuple_size;\n"
     "template <decltype(sizeof 0), class> struct tuple_element;\n"
     "template <> struct tuple_size<Base> { static const int value = 1; };\n"
     "template <> struct tuple_element<0, Base> { using type = int; }; }\n"
     "template <int> int get(Base);",
     "int f(Base base) { auto [first] = base; return first; }"},
    {"ExternTemplate", "extern template struct Traits<int>;", "int a = Traits<int>::size;"},
    {"OperatorThatOnlyATemplateSees",
     "namespace std { struct Text; }\nint operator+(std::Text&, std::Text&);",
     "template <class T> int f(T& t) { return t + t; }"},
    {"Registration", "int add(); static const int added = add();", "int a;"},
    {"DefinitionForTheLinker", "int counter = 0;", "int a;"},
    {"UsingDirective", "namespace n {} using namespace n; void f();", "int a;"},
    {"LastingPragma", "#pragma pack(push, 1)\nvoid f();", "int a;"},
    {"AlwaysKeep", "// IWYU pragma: always_keep\nvoid f();", "int a;"},
};

// One project, since each run asks the compiler for its macros.
TEST(UnusedInclude, EveryKindOfUseKeepsItsHeaderAndNoOther) {
  Files files = {{"base.h", kBase}, {"idle.h", "struct Idle {};\nvoid idle();\n#define IDLE\n"}};
  std::vector<std::string> expected;
  for (const UseCase& use : kUses) {
    files.emplace_back(concat("inc/", use.name, "-used.h"),
                       concat("#include \"base.h\" // IWYU pragma: keep\n", use.header, '\n'));
    files.emplace_back(
        concat(use.name, ".cpp"),
        concat("#include \"base.h\" // IWYU pragma: keep\n#include \"idle.h\"\n#include \"inc/",
               use.name, "-used.h\"\n", use.code, '\n'));
    expected.push_back(concat(use.name, ".cpp: idle.h is not used"));
  }
  EXPECT_THAT(IndexedProject(files, "-I.").unused(), testing::UnorderedElementsAreArray(expected));
}

TEST(UnusedInclude, KnowsOwnUmbrellaPlatformAndTextualHeaders) {
  const IndexedProject project(
      {{"a.h", "struct A {};\n"},
       {"b.h", "struct B {};\n"},
       {"all.h", "#include \"a.h\"\n#include \"b.h\"\n"},
       {"port.h", "#ifdef __linux__\n#include \"posix.h\"\n#endif\nint version();\n"},
       {"posix.h", "struct Lock {};\n"},
       {"own.h", "void own();\n"},
       {"own.cpp",
        "#include \"own.h\"\n#include \"all.h\"\n#include \"port.h\"\nA a;\nLock lock;\n"},
       {"table.inc", "B entry;\n"},
       {"table.cpp", "#include \"b.h\"\n#include \"table.inc\"\n"},
       {"idle.cpp", "#include \"all.h\"\n"}});
  EXPECT_THAT(project.unused(), ElementsAre("idle.cpp: all.h is not used"));
  EXPECT_THAT(project.missing(), IsEmpty());
}

TEST(UnusedInclude, KeepsWhatALaterHeaderTestsOrReliesOn) {
  const IndexedProject project(
      {{"config.h", "#define FAST 1\n"},
       {"engine.h", "#if FAST\nint fast();\n#endif\nint run();\n"},
       {"point.h", "struct Point {};\n"},
       {"needy.h", "Point origin();\nint size();\n"},
       {"single.h", "int f();\n#ifdef IMPLEMENT\nint g();\n#endif\n"},
       {"main.cpp",
        "#include \"config.h\"\n#include \"engine.h\"\n#include \"point.h\"\n#include \"needy.h\"\n"
        "#define IMPLEMENT\n#include \"single.h\"\nint a = run() + size();\n"}});
  EXPECT_THAT(project.unused(), IsEmpty());
}

TEST(UnusedInclude, AMacrosBodyCountsAlsoWhenAnotherFileExpandsIt) {
  const IndexedProject project(
      Files{{"mode.h", "struct Mode { int bits; };\n"},
            {"fields.h", "#include \"mode.h\"\n#define FIELDS Mode mode;\n"},
            {"main.cpp", "#include \"fields.h\"\nstruct Tty { FIELDS };\n"}});
  EXPECT_THAT(project.unused(), IsEmpty());
}

TEST(UnusedInclude, AKeywordIsNoName) {
  const IndexedProject project(
      Files{{"a.h", "enum { kA };\nstatic union { int a; };\n"},
            {"main.cpp", "#include \"a.h\"\nenum B { kB };\nunion C { int c; };\n"}});
  EXPECT_THAT(project.unused(), ElementsAre("main.cpp: a.h is not used"));
}

TEST(MissingInclude, AsksForNoHeaderThatComesOnlyThroughAnIf) {
  const IndexedProject project(
      {{"net.h",
        "#include <memory>\n#ifdef _WIN32\n#include <winsock2.h>\n#else\n#include <stdio.h>\n"
        "#include <pthread.h>\n#include <sys/socket.h>\n#endif\nint version();\n"},
       {"portable.cpp",
        "#include \"net.h\"\nint a = version() + AF_INET + puts(\"\") + pthread_self();\n"},
       {"unix.h", "#include <sys/socket.h>\nsockaddr address();\n"},
       {"unix.cpp", "#include \"more.h\"\nint b = AF_INET;\n"},
       {"more.h", "#include \"unix.h\"\nusing Address = decltype(address());\n"}});
  EXPECT_THAT(project.missing(), ElementsAre("portable.cpp: include <stdio.h> for 'puts'",
                                             "unix.cpp: include <sys/socket.h> for 'AF_INET'"));
}

TEST(MissingInclude, KnowsWhereCAndPosixPutNamesThatGlibcSpreads) {
  const IndexedProject project(
      Files{{"wide.h",
             "#include <stdio.h>\n#include <stdarg.h>\n#include <sys/param.h>\nint wide(void);\n"},
            {"main.c", "#include \"wide.h\"\nvoid f(va_list);\nchar path[PATH_MAX];\n"}});
  EXPECT_THAT(project.missing(), ElementsAre("main.c: include <stdarg.h> for 'va_list'",
                                             "main.c: include <limits.h> for 'PATH_MAX'"));
}

TEST(MissingInclude, SendsAFriendToThePrivateHeader) {
  const IndexedProject project(
      {{"lib/mark.h",
        "// IWYU pragma: private, include \"lib/all.h\"\n// IWYU pragma: friend \"lib/.*\"\n"
        "struct Mark {};\n"},
       {"lib/error.h", "#include \"mark.h\"\nstruct Error { Mark at; };\n"},
       {"lib/all.h", "#include \"error.h\"\n"},
       {"lib/guard.h", "#include \"error.h\"\nstruct Guard : Error { Mark end; };\n"},
       {"mylib/main.cpp", "#include \"lib/guard.h\"\nGuard guard;\nMark mark;\n"}},
      "-I.");
  EXPECT_THAT(project.missing(), ElementsAre("lib/guard.h: include lib/mark.h for 'Mark'",
                                             "mylib/main.cpp: include lib/all.h for 'Mark'"));
  EXPECT_THAT(project.scan().output, HasSubstr("'Mark'; it comes only through a private header"));
}

TEST(UnusedInclude, KeepsWhatARuleRequires) {
  const IndexedProject project(
      {{"config.h", "int setting();\n"},
       {"a.h", "int a();\n"},
       {"main.cpp", "#include \"config.h\"\n#include \"a.h\"\n"}},
      "", "rules: [{name: config, require: {files: main.cpp, include: config.h}}]\n");
  EXPECT_THAT(project.unused(), ElementsAre("main.cpp: a.h is not used"));
}

TEST(UnusedInclude, UsedInAnyConfigurationIsUsed) {
  IndexedProject project(
      {{"a.h", "void onA(int);\n"}, {"main.cpp", "#include \"a.h\"\nvoid f() { HOOK(1); }\n"}},
      "-DHOOK=int");
  EXPECT_THAT(project.unused(), ElementsAre("main.cpp: a.h is not used"));
  project.compile("main.cpp", "-DHOOK=onA", "other");
  EXPECT_THAT(project.unused({"-p", "build", "-p", "other"}), IsEmpty());
}

TEST(IncludeChecks, KnowTheHeadersOfCxxCAndPosix) {
  const IndexedProject project(
      {{"fine.cpp",
        "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <stdio.h>\n#include "
        "<sys/types.h>\n#include <climits>\n"
        "#include <cstdarg>\n#include <cstring>\n#include <iostream>\n#include <new>\n#include "
        "<utility>\n"
        "off_t f(std::ostream& out, std::va_list, char* text) {\n  out << std::strlen(text) << "
        "INT_MAX << std::endl;\n"
        "  new (text) int(std::move(htons(1)));\n  return printf(\"%d\", O_RDONLY);\n}\n"},
       {"wide.h",
        "#include <fcntl.h> // IWYU pragma: keep\n#include <string>\nstd::string name();\n"},
       {"poor.cpp",
        "#include <map>\n#include <unistd.h>\n#include \"wide.h\"\nstd::string text = name();\nint "
        "flags = O_RDONLY;\n"},
       {"plain.c",
        "#include <stdbool.h>\n#include <stddef.h>\n#include <stdlib.h>\nbool f(ptrdiff_t);\n"}});
  EXPECT_THAT(project.unused(),
              ElementsAre("plain.c: <stdlib.h> is not used", "poor.cpp: <map> is not used",
                          "poor.cpp: <unistd.h> is not used"));
  EXPECT_THAT(project.missing(), ElementsAre("poor.cpp: include <string> for 'std::string'",
                                             "poor.cpp: include <fcntl.h> for 'O_RDONLY'"));
}

TEST(IncludeChecks, SendAFileToALibrarysPublicHeader) {
  const IndexedProject project({{"../sdk/detail/impl.h", "struct Session {};\n"},
                                {"../sdk/sdk.h", "#include <detail/impl.h>\nvoid start();\n"},
                                {"wrap.h", "#include <sdk.h>\nSession* session();\n"},
                                {"main.cpp", "#include \"wrap.h\"\nSession copy = *session();\n"}},
                               "-isystem ../sdk");
  EXPECT_THAT(project.unused(), IsEmpty());
  EXPECT_THAT(project.missing(), ElementsAre("main.cpp: include <sdk.h> for 'Session'"));
}

TEST(IncludeChecks, HonourIwyuPragmas) {
  const IndexedProject project(
      {{"inner.h", "// IWYU pragma: private, include \"outer.h\"\nstruct Inner {};\n"},
       {"outer.h", "#include \"inner.h\"\nInner make();\n"},
       {"a.h", "struct A {};\n"},
       {"b.h", "struct B {};\n"},
       {"api.h",
        "// IWYU pragma: begin_exports\n#include \"a.h\"\n// IWYU pragma: end_exports\n#include "
        "\"b.h\"\n#include \"outer.h\"\nB api(Inner);\n"},
       {"main.cpp",
        "#include \"api.h\"\n// IWYU pragma: no_include \"b.h\"\nA a;\nInner inner;\nB b = "
        "api(inner);\n"},
       {"test.cpp", "#include \"api.h\" /* IWYU pragma: associated */\nB b;\n"},
       {"names.h", "#include \"a.h\"\n// IWYU pragma: no_forward_declare A\nvoid f(A*);\n"}});
  EXPECT_THAT(project.unused(), IsEmpty());
  EXPECT_THAT(project.missing(), ElementsAre("main.cpp: include outer.h for 'Inner'"));
  EXPECT_THAT(project.findings("forward-declare"), IsEmpty());
}

TEST(IncludeChecks, ReadMappingFiles) {
  const IndexedProject project(
      {{"impl/a.h", "struct A {};\n"},
       {"b.h", "struct B {};\n"},
       {"lib.h", "#include \"impl/a.h\"\n#include \"b.h\"\nA lib(B);\n"},
       {"use.h", "#include \"lib.h\"\nusing Lib = decltype(lib);\n"},
       {"main.cpp", "#include \"use.h\"\nLib* f;\nA a;\nB b;\n"},
       {"maps/all.imp",
        "# Ours.\r\n[\r\n { include: ['@\"impl/.*\"', private, '\"lib.h\"', public] },\r\n { ref: "
        "\"b.imp\" },\r\n]\r\n"},
       {"maps/b.imp", R"([{ "symbol": ["B", "private", "\"lib.h\"", "public"] }])"}},
      "", "checks: {missing-include: {severity: warning, mappings: maps/all.imp}}\n");
  EXPECT_THAT(project.missing(), ElementsAre("main.cpp: include lib.h for 'A' and 'B'"));

  project.write("maps/b.imp", "[\n{ symbol: [B, private, lib.h, public] }]");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, HasSubstr("maps/b.imp:2:11: error: a header needs its <>"));
}

TEST(ForwardDeclare, IsProposedOnlyWhereTheClassIsJustNamed) {
  Files files = {{"w.h",
                  "namespace ui { struct W { int x; struct In {}; }; enum E {}; template <class T> "
                  "struct Box { T t; }; }\n"}};
  std::string includes;
  for (const auto& [name, code] :
       Files{{"named", "struct S { ui::W* w; friend struct ui::W; }; const ui::W& f();"},
             {"field", "struct F { ui::W w; };"},
             {"member", "inline int g(ui::W& w) { return w.x; }"},
             {"nested", "ui::W::In* h();"},
             {"enum", "ui::E* i();"},
             {"template", "ui::Box<int>* j();"},
             {"caught", "inline void k() { try {} catch (ui::W&) {} }"},
             {"step", "inline ui::W* l(ui::W* w) { return w + 1; }"},
             {"untaken", "ui::W* m();\n#ifdef X\nui::W whole;\n#endif"}}) {
    files.emplace_back(name + ".h", concat("#include \"w.h\"\n", code, '\n'));
    includes += concat("#include \"", name, ".h\"\n");
  }
  files.emplace_back("w_fwd.h", "namespace ui { struct W; }\n");
  files.emplace_back("modest.h", "#include \"w_fwd.h\"\nui::W* n();\n");
  includes += "#include \"modest.h\"\n";
  files.emplace_back("main.cpp", includes + "#include \"w.h\"\nui::W* inSource;\n");
  EXPECT_THAT(IndexedProject(files).findings("forward-declare"),
              ElementsAre("named.h: a forward declaration of 'ui::W' can replace w.h"));
}

TEST(UnusedInclude, AnotherPlatformsFileMayNeedTheIncludesAroundIt) {
  const IndexedProject project({{"a.h", "struct A {};\n"},
                                {"b.h", "struct B {};\n"},
                                {"c.h", "struct C {};\n"},
                                {"main.cpp",
                                 "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\n#ifdef "
                                 "_WIN32\n#include \"win.h\"\n#include \"win.inc\"\n#endif\n"}});
  project.write("win.inc", "A a;\n");
  project.write("win.h", "#pragma once\nstruct C;\nB window(HWND, C*);\n");
  EXPECT_THAT(project.findings("unused-include"),
              ElementsAre("main.cpp: c.h is not used", HasSubstr("cannot parse alone")));
}

}  // namespace
}  // namespace layerlint::test
