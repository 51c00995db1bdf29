// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Cases.h"

#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/WriteImage.h"
#include "itkOclRuntime.h"
#include "itkOclTransformix.h"

namespace itk::ocl::elastix_test
{
namespace
{
using ImageType = Image<float, 2>;
using TransformixClass = apps_test::ProgramTest;

TEST_F(TransformixClass, AgreesWithTransformixOnEachInternalPixelType)
{
  if (RunProgram("transformix", "--version").Status != 0)
  {
    GTEST_SKIP() << "transformix is not installed";
  }
  // Debian's transformix has short pixels only in 3D.
  for (const std::string type : { "float", "short" })
  {
    SCOPED_TRACE(type);
    const fs::path file = WriteCase("WithoutCosines", 3, "case");
    Save(file, Replace(Load(file), "InternalImagePixelType \"float\"", "InternalImagePixelType \"" + type + '"'));
    ASSERT_EQ(RunProgram("transformix", "-out . -in case/moving.mha -tp " + file.string()).Status, 0);

    const auto moving = io::ToItkImage<Image<float, 3>>(io::ReadImage("case/moving.mha"));
    io::WriteImage(
      io::FromItkImage(*OclTransformix<3>(OclTransformChain(file)).ResampleImage(*moving)), "ours.mha", {});
    // A value within the tolerance of a whole number may be truncated to either side.
    const double tolerance = 1e-4 * RangeOf(ValuesOf("case/moving.mha"));
    EXPECT_TRUE(Match("ours.mha", "result.mha", type == "short" ? 1 : tolerance));
    const Numbers ours = ValuesOf("ours.mha");
    const Numbers real = ValuesOf("result.mha");
    std::size_t   different = 0;
    for (std::size_t i = 0; i < ours.size(); ++i)
    {
      different += std::abs(ours[i] - real[i]) > tolerance;
    }
    EXPECT_LE(different, ours.size() / 1000);
  }
}

TEST_F(TransformixClass, OtherSettingsReplaceKeysThatCannotBeUsed)
{
  Save("t.txt",
       "(Transform TranslationTransform)(TransformParameters 1 0)(ResampleInterpolator RayCastResampleInterpolator)");
  const OclTransformChain chain("t.txt");
  EXPECT_TRUE(Mentions(ErrorOf([&] { OclTransformix<2>{ chain }; }), { "ResampleInterpolator" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { OclTransformix<2>(chain, {}).ResampleImage(*ImageType::New()); }), { "Size" }));

  SaveImage("in.mha", FourPixels, { ScalarType::UInt8 }, { 10, 20, 30, 40 });
  ASSERT_TRUE(Succeeds("resample in.mha out.mha --transform t.txt"));
  EXPECT_EQ(ValuesOf("out.mha"), (Numbers{ 20, 30, 40, 0 }));
}

TEST_F(TransformixClass, TakesAndLeavesImagesOnTheDevice)
{
  OclRuntime::SetForceSeparateMemory(true);
  // Truncation turns these into 1, 4, 8 and -3. Each output pixel lies halfway between two.
  for (const auto & [type, expected] : { std::pair("float", std::vector<float>{ 3.25, 6.75, 2.5, 7.5 }),
                                         std::pair("short", std::vector<float>{ 2, 6, 2, 7 }) })
  {
    SCOPED_TRACE(type);
    const auto moving = OclImage<float, 2>::New();
    moving->SetRegions(Size<2>{ 4, 1 });
    moving->Allocate();
    std::copy_n(std::array{ 1.75F, 4.75F, 8.75F, -3.75F }.begin(), 4, moving->GetBufferPointer());
    moving->MoveToDevice();
    Save("t.txt",
         "(Transform TranslationTransform)(TransformParameters 0.5 0)(Size 4 1)(DefaultPixelValue 7.5)"
         "(ResampleInterpolator FinalLinearInterpolator)(MovingInternalImagePixelType " +
           std::string(type) + ')');
    const OclTransformix<2> transformix(OclTransformChain("t.txt"));

    OclRuntime::ResetStatistics();
    const auto result = transformix.ResampleImageOnDevice(*moving);
    EXPECT_TRUE(moving->IsOnDevice());
    EXPECT_TRUE(result->IsOnDevice());
    EXPECT_EQ(OclRuntime::GetStatistics().BytesDownloaded, 0U);
    EXPECT_EQ(std::vector(result->GetBufferPointer(), result->GetBufferPointer() + 4), expected);

    const ImageType::Pointer onHost = transformix.ResampleImage(*moving);
    EXPECT_EQ(std::vector(onHost->GetBufferPointer(), onHost->GetBufferPointer() + 4), expected);
  }
}
} // namespace
} // namespace itk::ocl::elastix_test
