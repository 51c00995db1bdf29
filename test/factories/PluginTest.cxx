// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Programs.h"
#include "support/Simulation.h"

#include <fstream>

namespace test
{
namespace
{
std::string
AutoloadFolder()
{
  return BuiltFile("lib/OclImaging/autoload");
}

std::string
WithPlugin()
{
  return "ITK_AUTOLOAD_PATH='" + AutoloadFolder() + "' ";
}

class Plugin : public OutsideProgramTest
{
protected:
  static testing::AssertionResult
  FilesAgree(const std::string & name, double share)
  {
    const Snapshot stock(*ReadVolume("stock/" + name));
    return Matches(Snapshot(*ReadVolume("ours/" + name)), stock, { share * stock.Range() }) << " in " << name;
  }
};

#ifdef __GLIBC__
TEST_F(Plugin, LoadsNoItkIntoAProgramThatLacksIt)
{
  const std::string printed = Shell("cd '" + AutoloadFolder() + "' && LD_PRELOAD=./$(ls) cat /proc/self/maps");
  EXPECT_TRUE(
    Mentions(printed, { "[ocl] The plug-in is ignored", "ITKCommon-" ITK_VERSION_STRING, "OclImagingAutoload" }));
  EXPECT_EQ(printed.find("/libITK"), std::string::npos) << printed;
}
#endif

#ifdef HAS_ITKOCL
TEST_F(Plugin, ItkoclPrintsTheSettingWhereverItIsInstalled)
{
  const std::string printed = Shell("mkdir -p \"it's here/bin\" && cd it* && mkdir -p lib/OclImaging && "
                                    "cp '" +
                                    BuiltProgram("itkocl") + "' bin && ln -s '" + AutoloadFolder() +
                                    "' lib/OclImaging && "
                                    "bin/itkocl autoload && ITK_AUTOLOAD_PATH=/other && "
                                    "eval \"$(bin/itkocl autoload)\" && printenv ITK_AUTOLOAD_PATH");
  EXPECT_TRUE(Mentions(printed,
                       { "ITK " ITK_VERSION_STRING,
                         std::filesystem::current_path().string() + "/it's here/lib/OclImaging/autoload:/other\n" }));
  EXPECT_TRUE(Mentions(Shell("rm it*/lib/OclImaging/autoload; it*/bin/itkocl autoload", false),
                       { "error: There is no plug-in" }));
}
#endif

class PluginInElastix : public Plugin
{
protected:
  void
  SetUp() override
  {
    Plugin::SetUp();
    if (Shell("ldd \"$(command -v elastix)\" || true").find("ITKCommon-" ITK_VERSION_STRING ".") == std::string::npos)
    {
      GTEST_SKIP() << "There is no elastix for ITK " ITK_VERSION_STRING " on the PATH.";
    }
    WriteBrainPair();
  }

  /** Registers the brain to its shifted copy, briefly. */
  static std::string
  Elastix(const std::string & setup, const std::string & pyramid, const std::string & folder, bool succeeds = true)
  {
    std::ofstream("parameters.txt") << "(FixedImagePyramid \"Fixed" << pyramid << "ImagePyramid\")\n"
                                    << "(MovingImagePyramid \"Moving" << pyramid << "ImagePyramid\")\n"
                                    << R"((Registration "MultiResolutionRegistration")
(Transform "AffineTransform")
(Metric "AdvancedNormalizedCorrelation")
(Optimizer "AdaptiveStochasticGradientDescent")
(ImageSampler "Random")
(Interpolator "BSplineInterpolator")
(BSplineInterpolationOrder 3)
(NumberOfResolutions 2)
(ImagePyramidSchedule 4 4 4 2 2 2)
(MaximumNumberOfIterations 30)
(NumberOfSpatialSamples 2000)
(NewSamplesEveryIteration "true")
(AutomaticScalesEstimation "true")
(AutomaticTransformInitialization "false")
(NumberOfSamplesForExactGradient 5000)
(WriteResultImage "false")
(WritePyramidImagesAfterEachResolution "true")
(ResultImagePixelType "float")
)";
    return Shell("mkdir " + folder + "; " + setup + "elastix -f fixed.mha -m moving.mha -p parameters.txt -out " +
                   folder,
                 succeeds);
  }

  static std::vector<double>
  ParametersIn(const std::string & folder)
  {
    return NumbersAfter(Shell("cat " + folder + "/TransformParameters.0.txt"), "(TransformParameters ");
  }

  /** Returns the log with the plug-in. */
  static std::string
  ExpectAgreement(const std::string & pyramid)
  {
    EXPECT_EQ(Elastix("", pyramid, "stock").find("[ocl]"), std::string::npos);
    // elastix keeps its B-spline coefficients in double.
    const bool  hasDouble = itk::OclRuntime::GetDevice().HasDouble;
    std::string log = Elastix(WithPlugin() + (hasDouble ? "" : "ITK_OCL_FALLBACK=warn "), pyramid, "ours");
    for (const std::string level : { "0", "1" })
    {
      EXPECT_TRUE(FilesAgree("FixedImagePyramid0.0.R" + level + ".mhd", 1e-5));
      EXPECT_TRUE(FilesAgree("MovingImagePyramid0.0.R" + level + ".mhd", 1e-5));
    }
    const std::vector<double> ours = ParametersIn("ours");
    const std::vector<double> stock = ParametersIn("stock");
    for (std::size_t index = 0; index < 12; ++index)
    {
      // Either moves a point of the brain by about 0.01 mm.
      EXPECT_NEAR(ours.at(index), stock.at(index), index < 9 ? 1e-4 : 1e-2);
    }
    return log;
  }
};

TEST_F(PluginInElastix, SmoothingPyramid)
{
  const std::string log = ExpectAgreement("Smoothing");
  EXPECT_EQ(DeviceRuns(log, "RecursiveGaussian"), 12);
  EXPECT_GE(DeviceRuns(log, "BSplineDecomposition"), itk::OclRuntime::GetDevice().HasDouble ? 2 : 0);
}

TEST_F(PluginInElastix, RecursivePyramid)
{
  EXPECT_EQ(DeviceRuns(ExpectAgreement("Recursive"), "DiscreteGaussian"), 4);
}

TEST_F(PluginInElastix, GenericPyramid)
{
  EXPECT_EQ(DeviceRuns(ExpectAgreement("Generic"), "SmoothingRecursiveGaussian"), 4);
}

TEST_F(PluginInElastix, WithNoDeviceWarnsAndGivesTheStockResult)
{
  Elastix("", "Generic", "stock");
  const std::string log = Elastix(WithPlugin() + "ITK_OCL_FALLBACK=warn ITK_OCL_DEVICE=abacus ", "Generic", "ours");
  EXPECT_TRUE(Mentions(log, { "WARNING: OclSmoothingRecursiveGaussianImageFilter", "abacus" }));
  EXPECT_EQ(ParametersIn("ours"), ParametersIn("stock"));
}

TEST_F(PluginInElastix, SurvivesADriverThatRefusesItsKernels)
{
  Elastix("", "Generic", "stock");
  for (const auto & [profile, cause] :
       { std::pair("failing-builds", "building a program failed"), { "failing-launches", "launching the kernel" } })
  {
    const std::string log = Elastix(
      WithPlugin() + "ITK_OCL_FALLBACK=warn " + UnderProfile(profile) + "ITK_OCL_DEVICE=gpu ", "Generic", profile);
    EXPECT_TRUE(Mentions(log, { "WARNING: OclSmoothingRecursiveGaussianImageFilter", cause }));
    EXPECT_EQ(ParametersIn(profile), ParametersIn("stock"));
  }
}

TEST_F(PluginInElastix, RefusesAMalformedThreshold)
{
  EXPECT_TRUE(Mentions(Elastix(WithPlugin() + "ITK_OCL_MIN_PIXELS=1e6 ", "Generic", "ours", false),
                       { "ITK_OCL_MIN_PIXELS is \"1e6\"", "whole number" }));
}
} // namespace
} // namespace test
