// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

#include "io/FolderLock.h"
#include "io/OutputFolder.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace itk::ocl::apps_test
{
namespace
{
namespace fs = std::filesystem;
using Names = std::set<std::string>;

Names
List(const fs::path & folder)
{
  Names names;
  for (const auto & entry : fs::recursive_directory_iterator(folder))
  {
    names.insert(entry.path().lexically_relative(folder));
  }
  return names;
}

using LockedFolder = ProgramTest;

TEST_F(LockedFolder, ASecondLockIsRefusedAndNothingIsLeft)
{
  {
    const io::FolderLock first("new/out/");
    EXPECT_THROW(io::FolderLock("./new/out"), io::FolderInUseError);
    const io::FolderLock inner("new/out/pair");
  }
  EXPECT_FALSE(fs::exists("new"));
  {
    const io::FolderLock again("new/out");
    Save("new/out/result", "kept");
  }
  EXPECT_EQ(List("new"), (Names{ "out", "out/result" }));
}

TEST_F(LockedFolder, AKilledProcessHoldsNoLock)
{
  const pid_t child = fork();
  if (child == 0)
  {
    const io::FolderLock lock("out");
    std::raise(SIGSTOP);
    _exit(0);
  }
  waitpid(child, nullptr, WUNTRACED);
  EXPECT_THROW(io::FolderLock("out"), io::FolderInUseError);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  EXPECT_NO_THROW(io::FolderLock("out"));
  EXPECT_EQ(List("out"), Names());
}

using ReplacedOutput = ProgramTest;

TEST_F(ReplacedOutput, StaleFilesGoWithTheCommitOrNotAtAll)
{
  fs::create_directories("out/series");
  for (const char * name : { "out/stale", "out/series/stale", "out/input", "out/again", "outside" })
  {
    Save(name, "old");
  }
  const auto commit = [](const std::string & lastName) {
    io::OutputFolder folder("out");
    folder.AddText("again", "new");
    fs::create_directories((folder.GetTemporaryPath() / lastName).parent_path());
    folder.AddText(lastName, "new");
    for (const char * name : { "stale", "series/stale", "input", "again", "absent", "../outside" })
    {
      folder.RemoveOnCommit(name);
    }
    return folder.Commit({ "out/input" });
  };
  const Names before = List(".");
  EXPECT_THROW(commit("input/below"), std::system_error);
  EXPECT_EQ(List("."), before);
  EXPECT_EQ(Load("out/again"), "old");

  EXPECT_EQ(commit("sub/file"), (io::PathList{ "again", "sub/file" }));
  EXPECT_EQ(List("out"), (Names{ "again", "input", "sub", "sub/file" }));
  EXPECT_EQ(Load("out/again"), "new");
  EXPECT_TRUE(fs::exists("outside"));
}

TEST_F(ReplacedOutput, PermissionsAndLinksStay)
{
  WriteNoise("in.mha", { 9, 8 });
  fs::create_directory("store");
  for (const char * name : { "private.mha", "store/real.mha", "hard.mha" })
  {
    Save(name, "old");
    fs::permissions(name, static_cast<fs::perms>(0640));
  }
  fs::create_symlink("store/real.mha", "step.mha");
  fs::create_symlink("step.mha", "link.mha");
  fs::create_symlink("store/new.mha", "dangling.mha");
  fs::create_hard_link("hard.mha", "store/twin.mha");
  for (const std::string name : { "plain.mha", "private.mha", "link.mha", "dangling.mha", "hard.mha" })
  {
    ASSERT_TRUE(Succeeds("smooth in.mha " + name + " --sigma 0"));
  }
  for (const char * name : { "private.mha", "store/real.mha", "store/twin.mha" })
  {
    EXPECT_EQ(Load(name), Load("plain.mha")) << name;
    EXPECT_EQ(fs::status(name).permissions(), static_cast<fs::perms>(0640)) << name;
  }
  EXPECT_EQ(Load("store/new.mha"), Load("plain.mha"));
  EXPECT_TRUE(fs::is_symlink("link.mha") && fs::is_symlink("step.mha") && fs::is_symlink("dangling.mha"));
  EXPECT_EQ(List("store"), (Names{ "new.mha", "real.mha", "twin.mha" }));

  fs::create_symlink("unmounted/a.mha", "lost.mha");
  ExpectRefusal("smooth in.mha lost.mha --sigma 0", "whose folder is missing");
}

TEST_F(ReplacedOutput, ALinkedHeaderFindsItsDataUnderBothNames)
{
  WriteNoise("old.mha", { 5, 4 });
  WriteNoise("in.mha", { 9, 8 });
  fs::create_directory("store");
  for (const std::string extension : { ".mhd", ".nhdr", ".hdr" })
  {
    ASSERT_TRUE(Succeeds("smooth old.mha store/real" + extension + " --sigma 0"));
    fs::create_symlink("store/real" + extension, "link" + extension);
    ASSERT_TRUE(Succeeds("smooth in.mha link" + extension + " --sigma 0"));
  }
  for (const char * name :
       { "link.mhd", "link.nhdr", "link.hdr", "store/real.mhd", "store/real.nhdr", "store/real.hdr" })
  {
    EXPECT_EQ(ReadWithItk(name).Values, ReadWithItk("in.mha").Values) << name;
  }
}

TEST_F(ReplacedOutput, AnotherHeaderKeepsItsData)
{
  WriteNoise("first.mha", { 9, 8 });
  WriteNoise("second.mha", { 7, 11 });
  for (const auto & [first, second] : { std::pair("q.mhd", "q.nhdr"), std::pair("r.1.nhdr", "r.1.mhd") })
  {
    for (int run = 0; run < 2; ++run)
    {
      ASSERT_TRUE(Succeeds("smooth first.mha --sigma 0 " + std::string(first)));
      ASSERT_TRUE(Succeeds("smooth second.mha --sigma 0 " + std::string(second)));
      EXPECT_TRUE(Match(ReadWithItk(first), ReadWithItk("first.mha"), 0));
      EXPECT_TRUE(Match(ReadWithItk(second), ReadWithItk("second.mha"), 0));
    }
  }
  EXPECT_TRUE(fs::exists("q.nhdr.raw") && fs::exists("r.1.mhd.raw") && !fs::exists("q.mhd.raw"));

  const std::string fields = "NDims = 3\nDimSize = 2 2 1\nElementType = MET_UCHAR\nElementDataFile = ";
  Save("numbered.mhd", fields + "s%02d.raw 1 1 1\n");
  Save("s01.raw", "1234");
  ASSERT_TRUE(Succeeds("smooth first.mha s01.mhd --sigma 0"));
  EXPECT_EQ(Load("s01.raw"), "1234");

  Save("wrapper.mhd", fields + "a.img\n");
  Save("a.img", "1234");
  ExpectRefusal("smooth first.mha a.hdr --sigma 0", "its data file would replace that of 'wrapper.mhd'");
}
} // namespace
} // namespace itk::ocl::apps_test
