// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"
#include "support/BiasedImages.h"

#include "io/ItkImages.h"
#include "io/WriteImage.h"

#include "itkConstantPadImageFilter.h"
#include "itkN4BiasFieldCorrectionImageFilter.h"
#include "itkShrinkImageFilter.h"

#include <algorithm>

namespace itk::ocl::apps_test
{
namespace
{
using Slice = Image<float, 2>;

constexpr std::int64_t Width = 61;
constexpr std::int64_t Height = 46;

class N4Command : public ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    m_Shape.spacing = { 0.8, 1.3, 1, 1 };
    m_Shape.origin = { 3, -7 };
    m_Shape.direction = test::RandomRotation(m_Random, 2, 1);
    m_Input = test::MakeBiasedImage<Slice>(m_Random, m_Shape);
    Write("in.mha", *m_Input);
  }

  static void
  Write(const std::string & file, Slice & image)
  {
    io::WriteImage(io::FromItkImage(image), file, {});
  }

  /** Writes a function of the input's values on its grid. */
  Slice::Pointer
  WriteFunction(const std::string & file, const std::function<float(float)> & function)
  {
    auto image = test::MakeImage<Slice>(m_Random, m_Shape);
    std::transform(
      m_Input->GetBufferPointer(), m_Input->GetBufferPointer() + Width * Height, image->GetBufferPointer(), function);
    Write(file, *image);
    return image;
  }

  /** The field that stock filters give in two levels of 4 and 3 iterations, at half the resolution. */
  Contents
  FieldFromItk(const Slice * weights, const Size<2> & spans, const Size<2> & before = {}, const Size<2> & after = {})
  {
    const auto padAndShrink = [&](const Slice * image) -> Slice::Pointer {
      const auto padder = ConstantPadImageFilter<Slice, Slice>::New();
      padder->SetInput(image);
      padder->SetPadLowerBound(before);
      padder->SetPadUpperBound(after);
      const auto shrinker = ShrinkImageFilter<Slice, Slice>::New();
      shrinker->SetInput(padder->GetOutput());
      shrinker->SetShrinkFactors(2);
      shrinker->Update();
      return shrinker->GetOutput();
    };
    using Corrector = N4BiasFieldCorrectionImageFilter<Slice>;
    const std::array<unsigned int, 2> iterations{ 4, 3 };
    const auto                        corrector = Corrector::New();
    corrector->SetInput(padAndShrink(m_Input));
    corrector->SetConfidenceImage(padAndShrink(weights));
    corrector->SetNumberOfControlPoints(Corrector::ArrayType((spans + Size<2>::Filled(3)).data()));
    corrector->SetNumberOfFittingLevels(2);
    corrector->SetMaximumNumberOfIterations({ iterations.data(), iterations.size() });
    corrector->SetConvergenceThreshold(0);
    corrector->Update();

    const auto spline = BSplineControlPointImageFilter<Corrector::ScalarImageType>::New();
    spline->SetInput(corrector->GetLogBiasFieldControlPointLattice());
    spline->SetSize(m_Input->GetBufferedRegion().GetSize() + before + after);
    spline->Update();
    Contents field = ReadWithItk("in.mha");
    for (std::int64_t pixel = 0; pixel < Width * Height; ++pixel)
    {
      field.Values[pixel] =
        std::exp(spline->GetOutput()->GetPixel(Index<2>{ pixel % Width, pixel / Width } + before)[0]);
    }
    return field;
  }

  static Contents
  Divide(Contents image, const Contents & field)
  {
    std::transform(
      image.Values.begin(), image.Values.end(), field.Values.begin(), image.Values.begin(), std::divides());
    return image;
  }

  const std::string m_Command{ "n4 in.mha out.mha --shrink 2 --iterations 4,3 --bias-field fields/bias.nrrd" };
  test::Random      m_Random{ 1 };
  test::Shape       m_Shape{ test::ShapeOfSize({ Width, Height }) };
  Slice::Pointer    m_Input;
};
} // namespace

TEST_F(N4Command, EqualsItkOnTheDeviceInBlocksAndWithoutADevice)
{
  const auto weights = WriteFunction("weights.mha", [](float value) { return std::max(value / 500 - 0.2F, 0.0F); });
  const auto expectField = [](const Contents & field) {
    EXPECT_TRUE(Match(ReadWithItk("fields/bias.nrrd"), field, 1e-4));
    EXPECT_TRUE(Match(ReadWithItk("out.mha"), Divide(ReadWithItk("in.mha"), field), 0.1));
  };
  ASSERT_TRUE(Succeeds(m_Command + " --mesh 2,1 --weights weights.mha"));
  expectField(FieldFromItk(weights, { 2, 1 }));

  // The sides of 48 and 58.5 grow to 50 and 75, which takes 3 and 13 pixels.
  const std::string padded = m_Command + " --spline-distance 25 --weights weights.mha";
  const Contents    field = FieldFromItk(weights, { 2, 3 }, { 1, 6 }, { 2, 7 });
  ASSERT_TRUE(Succeeds(padded));
  expectField(field);

  const Outcome outcome = Itkocl(padded, std::string(WithoutDrivers) + " ITK_OCL_FALLBACK=warn");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { "Running on the CPU" }));
  expectField(field);

  // Only the shrunken image fits the budget.
  WriteNoise("volume.mha", { 50, 40, 30 });
  const std::string large = " --shrink 5 --iterations 2 --spline-distance 30 --positive-only";
  ASSERT_TRUE(Succeeds("n4 volume.mha whole.mha" + large));
  ASSERT_TRUE(Succeeds("n4 volume.mha blocks.mha" + large, "ITK_OCL_MEMORY_LIMIT=200K"));
  EXPECT_TRUE(Match(ReadWithItk("blocks.mha"), ReadWithItk("whole.mha"), 0));
}

TEST_F(N4Command, ChangesOnlyTheMaskAndKeepsItsRange)
{
  const auto               mask = WriteFunction("mask.mha", [](float value) { return value > 200; });
  const Contents           input = ReadWithItk("in.mha");
  Contents                 expected = Divide(input, FieldFromItk(mask, { 1, 1 }));
  std::vector<std::size_t> inside;
  for (std::size_t pixel = 0; pixel < input.Values.size(); ++pixel)
  {
    input.Values[pixel] > 200 ? inside.push_back(pixel) : void(expected.Values[pixel] = input.Values[pixel]);
  }
  ASSERT_TRUE(Succeeds(m_Command + " --mask mask.mha --no-rescale"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), expected, 0.1));

  const auto rangeOf = [&inside](const std::vector<double> & values) {
    const auto [least, greatest] = std::minmax_element(
      inside.begin(), inside.end(), [&](std::size_t one, std::size_t other) { return values[one] < values[other]; });
    return std::pair(values[*least], values[*greatest] - values[*least]);
  };
  const auto [least, width] = rangeOf(expected.Values);
  const auto [oldLeast, oldWidth] = rangeOf(input.Values);
  for (const std::size_t pixel : inside)
  {
    expected.Values[pixel] = oldLeast + (expected.Values[pixel] - least) * oldWidth / width;
  }
  ASSERT_TRUE(Succeeds(m_Command + " --mask mask.mha --pixel-type int16"));
  EXPECT_EQ(DescribeFile("out.mha"), "2D scalar short");
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), expected, 0.6));
}

TEST_F(N4Command, SaysWhatToDoWithValuesThatHaveNoLogarithm)
{
  const Contents field = FieldFromItk(WriteFunction("mask.mha", [](float value) { return value > 200; }), { 1, 1 });
  for (const auto & [background, cause] : { std::pair(-3.0F, "negative"), { NAN, "not finite" }, { 0.0F, "is 0 at" } })
  {
    WriteFunction("in.mha", [fill = background](float value) { return value > 200 ? value : fill; });
    const Outcome outcome = Itkocl(m_Command);
    EXPECT_EQ(outcome.Status, background == 0 ? 0 : 1);
    EXPECT_TRUE(Mentions(outcome.Errors, { cause, "--positive-only" }));
    ASSERT_TRUE(Succeeds(m_Command + " --positive-only"));
    EXPECT_TRUE(Match(ReadWithItk("fields/bias.nrrd"), field, 1e-4));
  }
}

TEST_F(N4Command, TakesThinImages)
{
  for (const std::vector<int> & size : { std::vector{ 20, 1, 18 }, { 20, 18, 3 }, { 20, 18, 1, 1 } })
  {
    WriteNoise("thin.mha", size);
    const Outcome outcome = Itkocl("n4 thin.mha out.mha --iterations 2,1 --positive-only --verbose");
    ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
    EXPECT_TRUE(Mentions(outcome.Output, { "Level 1, iteration 2: convergence 0.", "Level 2, iteration 1" }));
    EXPECT_EQ(ReadWithItk("out.mha").Geometry, ReadWithItk("thin.mha").Geometry);
  }
}

TEST_F(N4Command, RefusesBadInputAndLosesNoFile)
{
  WriteNoise("colour.mha", { 9, 8 }, "MET_UCHAR", 3);
  WriteNoise("series.mha", { 9, 8, 7, 2 });
  WriteNoise("small.mha", { 9, 8 });
  WriteNoise("moved.mha", { Width, Height });
  WriteFunction("zero.mha", [](float) { return 0; });
  WriteFunction("one.mha", [](float) { return 1; });
  WriteFunction("negative.mha", [](float value) { return -value; });
  WriteFunction("dot.mha", [isFirst = true](float) mutable { return std::exchange(isFirst, false); });
  WriteFunction("row.mha", [pixel = 0](float) mutable { return pixel++ < Width; });
  Save("out.mha", "an earlier result");

  const std::string usual = "n4 in.mha out.mha --iterations 1 ";
  ExpectRefusal("n4 colour.mha out.mha", "one of its channels");
  ExpectRefusal("n4 series.mha out.mha", "one of its frames");
  ExpectRefusal("n4 zero.mha out.mha", "no positive value");
  ExpectRefusal(usual + "--mask dot.mha", "only one value");
  ExpectRefusal(usual + "--mask row.mha", "smaller --shrink");
  ExpectRefusal(usual + "--mask zero.mha", "0 everywhere");
  ExpectRefusal(usual + "--mask small.mha", "9x8 voxels");
  ExpectRefusal(usual + "--mask moved.mha", "origin, spacing or direction");
  ExpectRefusal(usual + "--weights negative.mha", "negative or not finite");
  ExpectRefusal(usual + "--mesh 1,2,3", "one for each axis");
  ExpectRefusal(usual + "--spline-distance 1e-3", "control points");
  ExpectRefusal(usual + "--spline-distance 1e4", "longest side");
  ExpectRefusal(usual + "--spline-distance nan", "above 0", 2);
  ExpectRefusal(usual + "--spline-distance 9 --mesh 2", "excludes", 2);
  ExpectRefusal("n4 in.mha out.mha --iterations 0,5", "first level", 2);

  ExpectRefusal(usual + "--bias-field ./out.mha", "another name");
  ExpectRefusal("n4 in.mha pair.hdr --iterations 1 --bias-field pair.img", "another name");
  ExpectRefusal(usual + "--mask one.mha --bias-field one.mha", "input is stored in it");
  ExpectRefusal("n4 in.mha in.mha --iterations 1 --bias-field new.mha", "input is stored in it");
  ExpectRefusal(usual + "--bias-field field.png", "does not hold");
}
} // namespace itk::ocl::apps_test
