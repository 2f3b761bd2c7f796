#include <gmock/gmock.h>

#include "graph/merge_copies.h"
#include "graph/nearest_commands.h"
#include "support/sketch.h"

namespace layerlint::test {
namespace {

TEST(NearestCommands, AreThoseInOrBelowTheInnermostFolderThatHasAny) {
  NearestCommands index("/p");
  index.add("/p/lib/deep/er", 0);
  index.add("/p/lib/deep", 1);
  index.add("/p/lib/side", 2);
  index.add("/p/app", 3);
  index.add("/project", 4);
  const NearestCommands::Folder* folder = index.find("/p/lib/none/a.h");
  ASSERT_NE(folder, nullptr);
  EXPECT_EQ(folder->path, "/p/lib");
  EXPECT_THAT(folder->commands, testing::ElementsAre(0, 1, 2));
  EXPECT_EQ(folder->shallowest, 1U);
  EXPECT_EQ(index.find("/p/library/a.h")->shallowest, 3U);
  EXPECT_EQ(index.find("/project/a.h"), nullptr);
}

TEST(EdgeKind, SurvivesTheMergingOfCopies) {
  Sketch sketch({"a.h b.h", "stage/c.h"});
  sketch.include("a.h", "stage/c.h").kind = EdgeKind::ModuleImport;
  const FileId original = sketch.file("c.h");
  std::vector<FileId> originalOf(sketch.graph.files().size(), kNone);
  originalOf[sketch.file("stage/c.h")] = original;
  mergeCopies(originalOf, sketch.graph);
  ASSERT_EQ(sketch.graph.includes().size(), 2U);
  EXPECT_EQ(sketch.graph.include(0).kind, EdgeKind::Include);
  EXPECT_EQ(sketch.graph.include(1).kind, EdgeKind::ModuleImport);
  EXPECT_EQ(sketch.graph.file(sketch.graph.include(1).to).name, "c.h");
}

}  // namespace
}  // namespace layerlint::test
