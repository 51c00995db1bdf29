// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Support.h"

#include "itkOclTransformChain.h"

namespace itk::ocl::elastix_test
{
namespace
{
/** Each stage shifts along x by a power of ten, so the sum tells which files were read. */
class MovedChain : public apps_test::ProgramTest
{
protected:
  static void
  SaveStage(const fs::path & file, int shift, const std::string & initial = "NoInitialTransform")
  {
    fs::create_directories(fs::absolute(file).parent_path());
    Save(file,
         "(Transform TranslationTransform)(TransformParameters " + std::to_string(shift) +
           " 0)(InitialTransformParametersFileName \"" + initial + "\")");
  }

  /** The shift, and then the warnings. */
  static std::string
  Read(const fs::path & file)
  {
    const OclTransformChain chain(file);
    std::string             text =
      std::to_string(static_cast<int>(chain.GetTransform<2>()->TransformPoint(Point<double, 2>(0.0))[0]));
    for (const std::string & warning : chain.GetWarnings())
    {
      text += ' ' + warning;
    }
    return text;
  }

  const std::string first = "TransformParameters.0.txt";
  const std::string second = "TransformParameters.1.txt";
};

TEST_F(MovedChain, ACopyOfAnOldFolderUsesItsOwnStages)
{
  for (const std::string & place : { fs::absolute("out/").string(), { "out/" }, { "./out//" }, { "out\\" } })
  {
    SaveStage("out/" + first, 1);
    SaveStage("out/" + second, 10, place + first);
    fs::remove_all("copy");
    fs::copy("out", "copy");
    fs::copy("copy/" + second, "copy/labels.txt");
    EXPECT_EQ(Read("out/" + second), "11") << place;
    EXPECT_EQ(Read("copy/" + second), "11") << place;

    SaveStage("out/" + first, 100);
    fs::remove("out/" + second);
    EXPECT_TRUE(Mentions(Read("copy/" + second), { "11 ", "which differs" })) << place;
    EXPECT_TRUE(Mentions(Read("copy/labels.txt"), { "11 ", "which differs" })) << place;
    fs::remove_all("out");
    EXPECT_EQ(Read("copy/" + second), "11") << place;
  }
}

TEST_F(MovedChain, TheWorkingFolderAndALinkChangeNothing)
{
  SaveStage("out/" + first, 1);
  SaveStage("out/" + second, 10, first);
  SaveStage(first, 100);
  fs::create_symlink("out/" + second, "latest.txt");
  EXPECT_EQ(Read("out/" + second), "11");
  EXPECT_EQ(Read("latest.txt"), "11");
  fs::remove("out/" + first);
  EXPECT_TRUE(Mentions(Read("out/" + second), { "110 ", "not beside this file" }));
}

TEST_F(MovedChain, AnotherRunsStageIsNotTakenForOneOfTheFolders)
{
  SaveStage("before/" + first, 1);
  SaveStage("before/" + second, 10, "before/" + first);
  for (const auto & [initial, sum] : { std::pair(first, 1), std::pair(second, 11) })
  {
    SaveStage("out/" + first, 100, "before/" + initial);
    SaveStage("out/TransformParameters.0.R0.txt", 200, "before/" + initial);
    SaveStage("out/" + second, 1000, "out/" + first);
    EXPECT_EQ(Read("out/" + first), std::to_string(100 + sum));
    EXPECT_EQ(Read("out/TransformParameters.0.R0.txt"), std::to_string(200 + sum));
    EXPECT_EQ(Read("out/" + second), std::to_string(1100 + sum));
  }
  SaveStage("alone/" + second, 1000, "before/" + first);
  EXPECT_EQ(Read("alone/" + second), "1001");
  SaveStage("out/joined.txt", 1000, "before/" + first);
  EXPECT_TRUE(Mentions(Read("out/joined.txt"), { "1001 ", "if that one is meant" }));

  fs::current_path("alone");
  EXPECT_TRUE(Mentions(Read("../out/" + second), { "1111 ", "does not exist; using" }));
}

TEST_F(MovedChain, ACopyUsesItsOwnStartAndData)
{
  const auto saveShift = [](int shift) {
    Save("out/shift.tfm", "Transform: TranslationTransform_double_2_2\nParameters: " + std::to_string(shift) + " 0\n");
  };
  SaveStage("out/" + first, 10, fs::absolute("out/start/t0.txt"));
  fs::create_directory("out/start");
  Save("out/start/t0.txt", "(Transform File)(TransformFileName \"../shift.tfm\")");
  Save("out/file.txt", "(Transform File)(TransformFileName \"" + fs::absolute("out/shift.tfm").string() + "\")");
  saveShift(1);
  fs::copy("out", "copy", fs::copy_options::recursive);
  saveShift(100);
  EXPECT_EQ(Read("copy/" + first), "11");
  EXPECT_TRUE(Mentions(Read("copy/file.txt"), { "1 '", "which differs" }));

  fs::create_directory("caf\xE9");
  OclTransformChain("out/" + first).Write("caf\xE9", OclParameterMap::Syntax::Toml);
  fs::remove_all("out");
  fs::rename("caf\xE9", "moved");
  EXPECT_EQ(Read("moved/TransformParameters.1.toml"), "110");
}
} // namespace
} // namespace itk::ocl::elastix_test
