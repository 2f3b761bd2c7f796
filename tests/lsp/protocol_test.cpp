// The base protocol and the life cycle, as LSP 3.17 lays them down.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lsp/editor.h"
#include "lsp/server.h"

namespace layerlint::test {
namespace {

using lsp::Frame;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> bodiesIn(std::string_view stream, std::size_t pieceSize) {
  std::vector<std::string> bodies;
  lsp::FrameReader reader;
  for (std::size_t start = 0; start < stream.size(); start += pieceSize) {
    reader.feed(stream.substr(start, pieceSize));
    while (const auto frame = reader.next())
      bodies.push_back(frame->fault.empty() ? frame->body : "!");
  }
  return bodies;
}

TEST(LspFraming, FindsEveryMessageHoweverTheStreamIsCut) {
  const std::string stream =
      concat(lsp::framed("one"), "content-type: a/b; charset=utf8\r\ncontent-length: 3\r\n\r\ntwo",
             "Content-Length: -1\r\n\r\nlost", lsp::framed("é"),
             "Content-Length: 1\r\nContent-Type: a/b; charset=latin1\r\n\r\nx",
             "Content-Length: 99999999999\r\n\r\n", lsp::framed(""), std::string(5000, 'x'),
             lsp::framed("last"));
  for (const std::size_t pieceSize : {1, 2, 7, 100000}) {
    EXPECT_THAT(bodiesIn(stream, pieceSize),
                ElementsAre("one", "two", "!", "é", "!", "!", "", "!", "last"));
  }
}

TEST(LspLines, FollowTheSpecification) {
  const lsp::LineMap lines("a𐐀b\r\nc\rd\n");
  EXPECT_EQ(lines.offsetOf({0, 1}), 1U);
  EXPECT_EQ(lines.offsetOf({0, 2}), 1U);
  EXPECT_EQ(lines.offsetOf({0, 3}), 5U);
  EXPECT_EQ(lines.offsetOf({0, 99}), 6U);
  EXPECT_EQ(lines.offsetOf({2, 0}), 10U);
  EXPECT_EQ(lines.offsetOf({99, 0}), 12U);
  EXPECT_EQ(lines.pointOf({1, 6}), (lsp::Point{0, 3}));
  EXPECT_EQ(lines.pointOf({99, 1}), (lsp::Point{3, 0}));
  EXPECT_EQ(lines.lineEnd(), "\r\n");
}

TEST(LspUris, OnlyLocalFilesHavePaths) {
  EXPECT_EQ(lsp::pathOfUri("file:///a%20b/caf%C3%a9%23%"), "/a b/café#%");
  EXPECT_EQ(lsp::pathOfUri("file:/a b"), "/a b");
  EXPECT_EQ(lsp::pathOfUri("file://localhost/a"), "/a");
  for (const char* uri : {"file://other/a", "file:///a%00", "git:/a", "file://", "file:a", ""}) {
    EXPECT_EQ(lsp::pathOfUri(uri), "") << uri;
  }
  EXPECT_EQ(lsp::uriNear("untitled:1", "/a b/é#.h"), "file:///a%20b/%C3%A9%23.h");
}

/// The server in this process, so that a test decides what arrives when.
class LspDispatch : public testing::Test {
 protected:
  LspDispatch() { fillLayered(project); }

  static Frame message(std::string_view rest) {
    return {concat(R"({"jsonrpc":"2.0",)", rest, '}')};
  }

  Frame aboutFile(std::string_view start, std::string_view inDocument,
                  std::string_view rest) const {
    return message(concat(start, R"(,"params":{"textDocument":{"uri":")",
                          lsp::uriNear({}, project.path("core/a.cpp")), '"', inDocument, '}', rest,
                          '}'));
  }

  Frame change(int version) const {
    return aboutFile(R"("method":"textDocument/didChange")", concat(R"(,"version":)", version),
                     R"(,"contentChanges":[{"text":"#include <ui/window.h>"}])");
  }

  void openFile() {
    server.receive(
        {message(
             R"("id":0,"method":"initialize","params":{"capabilities":{"workspace":{"workspaceEdit":{"documentChanges":true}}}})"),
         aboutFile(R"("method":"textDocument/didOpen")", R"(,"version":1,"text":"")", "")});
    sent.clear();
  }

  /// For each response "id code", where the code of a result is null.
  std::vector<std::string> responsesTo(const std::vector<Frame>& frames) {
    sent.clear();
    server.receive(frames);
    std::vector<std::string> responses;
    for (const Json& each : sent) {
      if (each.getAsObject()->get("id") == nullptr) continue;
      responses.push_back(
          concat(textOf(member(each, "id")), ' ', textOf(member(each, "error.code"))));
    }
    return responses;
  }

  Project project;
  std::vector<Json> sent;
  lsp::Server server{
      {.options = {.root = project.root(), .doxygen = {"off"}}},
      {[this](const std::string& body) { sent.push_back(llvm::cantFail(llvm::json::parse(body))); },
       [](const lsp::ClientInfo&) {}}};
};

TEST_F(LspDispatch, KeepsToTheLifeCycle) {
  EXPECT_THAT(responsesTo({message(R"("id":1,"method":"shutdown")"), change(1),
                           message(R"("id":"two","method":"initialize","params":{})"),
                           message(R"("id":3,"method":"initialize")"),
                           message(R"("id":4,"method":"shutdown")"),
                           message(R"("id":5,"method":"textDocument/hover")")}),
              ElementsAre("1 -32002", "two null", "3 -32600", "4 null", "5 -32600"));
  EXPECT_EQ(server.exitCode(), std::nullopt);
  server.receive({message(R"("method":"exit")")});
  EXPECT_EQ(server.exitCode(), 0);
}

TEST_F(LspDispatch, AnswersWhatIsMalformedOrUnknownWithItsError) {
  openFile();
  EXPECT_THAT(
      responsesTo({{"{"}, {"\"\xff\""}, {std::string(100000, '[')}, {.fault = "bad header"}}),
      ElementsAre("null -32700", "null -32700", "null -32700", "null -32700"));
  EXPECT_THAT(responsesTo({{"[]"},
                           {R"({"id":1,"method":"shutdown"})"},
                           message(R"("id":2)"),
                           message(R"("id":{},"method":"shutdown")")}),
              ElementsAre("null -32600", "1 -32600", "2 -32600", "null -32600"));
  EXPECT_THAT(responsesTo({message(R"("id":1,"method":"nothing")"),
                           message(R"("id":2,"method":"$/nothing")"),
                           aboutFile(R"("id":3,"method":"textDocument/hover")", "",
                                     R"(,"position":{"line":-1,"character":0})")}),
              ElementsAre("1 -32601", "2 -32601", "3 -32602"));
  EXPECT_THAT(responsesTo({message(R"("method":"nothing")"), message(R"("id":1,"result":null)"),
                           message(R"("method":"textDocument/didChange","params":7)")}),
              testing::IsEmpty());
}

TEST_F(LspDispatch, DropsWorkThatHasBeenOvertaken) {
  openFile();
  EXPECT_THAT(responsesTo({change(2), aboutFile(R"("id":7,"method":"textDocument/hover")", "", ""),
                           message(R"("method":"$/cancelRequest","params":{"id":7})")}),
              ElementsAre("7 -32800"));
  sent.clear();
  server.step();
  server.receive({change(3), change(4)});
  server.step();
  server.step();
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(textOf(member(sent[0], "params.version")), "4");
  EXPECT_THAT(marksOf(member(sent[0], "params.diagnostics")), ElementsAre("0:9-0:22 core-not-ui"));
}

TEST_F(LspDispatch, AnActionIsForTheTextThatCameBeforeIt) {
  openFile();
  server.receive(
      {change(2),
       aboutFile(R"("id":1,"method":"textDocument/codeAction")", "",
                 R"(,"range":{"start":{"line":0,"character":0},"end":{"line":0,"character":0}})"),
       change(3)});
  EXPECT_EQ(textOf(member(sent.at(0), "result.0.edit.documentChanges.0.textDocument.version")),
            "2");
}

TEST_F(LspDispatch, AClientThatKnowsOnlyCommandsIsSentTheEditWhenItRunsOne) {
  openFile();
  server.receive(
      {change(2),
       aboutFile(R"("id":1,"method":"textDocument/codeAction")", "",
                 R"(,"range":{"start":{"line":0,"character":0},"end":{"line":0,"character":0}})")});
  const Json action = member(sent.at(0), "result.0");
  const Frame run = message(concat(R"("id":2,"method":"workspace/executeCommand","params":)",
                                   textOf(Object{{"command", member(action, "command")},
                                                 {"arguments", member(action, "arguments")}})));
  EXPECT_THAT(responsesTo({run}), ElementsAre("1 null", "2 null"));
  EXPECT_EQ(textOf(member(sent.at(0), "method")), "workspace/applyEdit");
  EXPECT_EQ(member(sent.at(0), "params.edit"), member(action, "edit"));
  EXPECT_THAT(
      responsesTo({change(3), run, message(R"("id":3,"method":"workspace/executeCommand")")}),
      ElementsAre("2 -32801", "3 -32602"));
}

TEST(LspProcess, ExitsWithZeroOnlyAfterShutdown) {
  const Project project;
  for (const bool shutsDown : {true, false}) {
    Editor editor(project);
    editor.start().client.sendBytes(lsp::framed("{oops"));
    const Json refusal =
        editor.client.await([](const Json& each) { return !member(each, "error").getAsNull(); });
    EXPECT_EQ(textOf(member(refusal, "error.code")), "-32700");
    if (shutsDown) {
      EXPECT_THAT(textOf(editor.client.request("shutdown")), HasSubstr(R"("result":null)"));
    }
    editor.client.notify("exit");
    EXPECT_EQ(editor.client.awaitExit(), shutsDown ? 0 : 1);
  }
}

TEST(LspProcess, EndsWhenItsInputDoes) {
  const Project project;
  Editor editor(project);
  editor.start().client.sendBytes("Content-Length: 100\r\n\r\n{");
  editor.client.closeInput();
  EXPECT_EQ(editor.client.awaitExit(), 1);
}

TEST(LspProcess, EndsWithItsClientThoughThePipeStaysOpen) {
  const Project project;
  Editor editor(project);
  LspClient standIn({"cat"}, project.root());
  editor.client.initialize(editor.uri("."), Object{{"processId", standIn.process()}});
  standIn.closeInput();
  standIn.awaitExit();
  EXPECT_EQ(editor.client.awaitExit(), 1);
}

}  // namespace
}  // namespace layerlint::test
