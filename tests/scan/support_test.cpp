// Path arithmetic, and the test for a changed file that every cache relies on.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "support/binary.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/watched_file.h"

namespace layerlint::test {
namespace {

TEST(Paths, SplitAndNormaliseByPosixRules) {
  struct Case {
    std::string_view path, parent, name, extension, normal;
  };
  for (const Case& expected : {
           Case{"", "", "", "", "."},
           Case{"/", "/", "", "", "/"},
           Case{"a.h", "", "a.h", ".h", "a.h"},
           Case{"/a", "/", "a", "", "/a"},
           Case{"a/b/", "a/b", "", "", "a/b"},
           Case{"a.d/.gitignore", "a.d", ".gitignore", "", "a.d/.gitignore"},
           Case{"//a", "/", "a", "", "/a"},
           Case{"//a/../b", "//a/..", "b", "", "/b"},
           Case{"/../a//b", "/../a/", "b", "", "/a/b"},
           Case{"./a/../../b", "./a/../..", "b", "", "../b"},
       }) {
    SCOPED_TRACE(expected.path);
    EXPECT_EQ(parentPath(expected.path), expected.parent);
    EXPECT_EQ(fileName(expected.path), expected.name);
    EXPECT_EQ(extensionOf(expected.path), expected.extension);
    EXPECT_EQ(normalPath(expected.path), expected.normal);
    EXPECT_EQ(isRootPath(expected.path), expected.path == "/");
  }
}

TEST(Paths, TheSearchUpwardsEndsAtTheRoot) {
  const TemporaryFolder top;
  const std::string start = top.path() + "/a/b";
  makeFolders(start);
  EXPECT_EQ(findEnclosingFolder(start, "a"), top.path());
  EXPECT_FALSE(findEnclosingFolder(start, "no such name"));
}

TEST(WatchedStamp, ARacyStampProvesNothingEvenFromACache) {
  constexpr std::int64_t kWritten = 100 * kNanosecondsPerSecond + 1;
  const FileStamp stamp{.type = FileType::Regular, .changed = kWritten};
  const auto cachedAt = [&](std::int64_t readStart) {
    const std::string bytes = toBytes(WatchedStamp(stamp, readStart));
    WatchedStamp loaded;
    BinaryReader reader(bytes);
    reader(loaded);
    return loaded;
  };
  EXPECT_TRUE(cachedAt(kWritten + 1).mayHaveChanged(stamp));
  const WatchedStamp later = cachedAt(kWritten + kNanosecondsPerSecond);
  EXPECT_FALSE(later.mayHaveChanged(stamp));
  EXPECT_TRUE(later.mayHaveChanged(FileStamp{.type = FileType::Regular, .changed = kWritten + 1}));
  EXPECT_TRUE(WatchedStamp().mayHaveChanged(FileStamp{}));
}

TEST(WatchedStamp, WholeSecondsStayRacyForLonger) {
  const FileStamp stamp{.type = FileType::Regular, .changed = 100 * kNanosecondsPerSecond};
  EXPECT_TRUE(WatchedStamp(stamp, 101 * kNanosecondsPerSecond).isRacy());
  EXPECT_FALSE(WatchedStamp(stamp, 103 * kNanosecondsPerSecond).isRacy());
}

TEST(WatchedStamp, AMissingFileIsUnchangedUntilItAppears) {
  const TemporaryFolder folder;
  WatchedFile file{folder.path() + "/a.h"};
  EXPECT_FALSE(tryReadWatchedFile(file.path, kMebibyte, file.stamp));
  EXPECT_FALSE(file.mayHaveChanged());
  writeFileAtomically(file.path, "");
  EXPECT_TRUE(file.mayHaveChanged());
}

}  // namespace
}  // namespace layerlint::test
