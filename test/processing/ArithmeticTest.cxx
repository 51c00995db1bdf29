// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclAbsImageFilter.h"
#include "itkOclAddImageFilter.h"
#include "itkOclAndImageFilter.h"
#include "itkOclClampImageFilter.h"
#include "itkOclDivideImageFilter.h"
#include "itkOclExpImageFilter.h"
#include "itkOclFormulaImageFilter.h"
#include "itkOclLogImageFilter.h"
#include "itkOclMaximumImageFilter.h"
#include "itkOclMinimumImageFilter.h"
#include "itkOclMultiplyImageFilter.h"
#include "itkOclNotImageFilter.h"
#include "itkOclOrImageFilter.h"
#include "itkOclShiftScaleImageFilter.h"
#include "itkOclSqrtImageFilter.h"
#include "itkOclSubtractImageFilter.h"

#include <complex>

namespace test
{
namespace
{
using ByteSlice = itk::Image<unsigned char, 2>;
using FloatSlice = itk::Image<float, 2>;
using Field = itk::Image<itk::Vector<float, 3>, 3>;

/** With two images, or with a constant for either. The second image has small values, and 0 among them. */
template <typename TOurs>
void
SweepBinary(double tolerance = 0, bool hasConstants = false)
{
  using Second = typename TOurs::Input2ImageType;
  SweepFilter<TOurs>({ tolerance }, [=](Random & random, auto & filter, const Shape & shape) {
    const int constant = hasConstants ? random.Integer(0, 2) : 0;
    filter.SetInput2(random.OneIn(2) ? MakeLabels<Second>(random, shape, 9) : MakeImage<Second>(random, shape));
    if (constant == 1)
    {
      filter.SetConstant1(typename TOurs::Input1ImagePixelType(random.Integer(1, 99)));
    }
    if (constant == 2)
    {
      filter.SetConstant2(typename Second::PixelType(random.Integer(1, 99)));
    }
  });
}

TEST(Arithmetic, SumsAndProducts)
{
  SweepBinary<itk::OclAddImageFilter<Floats>>(0, true);
  SweepBinary<itk::OclAddImageFilter<Shorts, ByteSlice, FloatSlice>>();
  SweepBinary<itk::OclSubtractImageFilter<Bytes>>(0, true);
  SweepBinary<itk::OclMultiplyImageFilter<Shorts, FloatSlice, Shorts>>();
  SweepBinary<itk::OclMultiplyImageFilter<itk::OclImage<double, 3>>>();
}

TEST(Arithmetic, Quotients)
{
  SweepBinary<itk::OclDivideImageFilter<Shorts, Shorts, Shorts>>(0, true);
  SweepBinary<itk::OclDivideImageFilter<Shorts, FloatSlice, Shorts>>(1e-6);
  SweepBinary<itk::OclDivideImageFilter<Floats, Floats, Floats>>(itk::OclRuntime::GetDevice().HasDouble ? 0 : 1e-6);

  const auto filter = itk::OclDivideImageFilter<Floats, Floats, Floats>::New();
  filter->SetInput1(MakeImage<Floats>({ 3, 4, 5 }));
  filter->SetConstant2(0);
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "zero" }));
}

TEST(Arithmetic, ComparisonsAndBits)
{
  SweepBinary<itk::OclMinimumImageFilter<Shorts, FloatSlice, FloatSlice>>();
  SweepBinary<itk::OclMaximumImageFilter<Floats>>(0, true);
  SweepBinary<itk::OclAndImageFilter<Bytes>>();
  SweepBinary<itk::OclOrImageFilter<Shorts>>();
  SweepFilter<itk::OclNotImageFilter<Bytes, Bytes>>({ 0, 2 }, [](Random & random, auto & filter, const Shape &) {
    filter.SetBackgroundValue(random.Pick({ 0, 7 }));
  });
}

TEST(Arithmetic, OfVectors)
{
  SweepBinary<itk::OclAddImageFilter<Field>>(0, true);
  SweepBinary<itk::OclMultiplyImageFilter<Field, Floats, Field>>(0, true);
  SweepFilter<itk::OclSubtractImageFilter<itk::VectorImage<float, 3>>>(
    {}, [](Random & random, auto & filter, const Shape & shape) {
      filter.SetInput2(MakeImage<itk::VectorImage<float, 3>>(random, shape));
    });
}

TEST(Arithmetic, Functions)
{
  SweepFilter<itk::OclAbsImageFilter<Shorts, Shorts>>();
  SweepFilter<itk::OclAbsImageFilter<Floats, Floats>>();
  SweepFilter<itk::OclSqrtImageFilter<Floats, Floats>>({ 1e-6 });
  SweepFilter<itk::OclSqrtImageFilter<Bytes, Bytes>>({ 1e-6 });
  SweepFilter<itk::OclLogImageFilter<Shorts, FloatSlice>>({ 1e-6 });
  SweepFilter<itk::OclExpImageFilter<Floats, Floats>>({ 1e-6, 20 });
}

TEST(Arithmetic, Clamp)
{
  const auto setBounds = [](Random & random, auto & filter, const Shape &) {
    if (!random.OneIn(3))
    {
      const int lower = random.Integer(0, 100);
      filter.SetBounds(lower, lower + random.Integer(0, 150));
    }
  };
  SweepFilter<itk::OclClampImageFilter<Floats, Bytes>>({}, setBounds);
  SweepFilter<itk::OclClampImageFilter<Shorts, Shorts>>({}, setBounds);
}

TEST(Arithmetic, ShiftScaleCountsWhatItClamps)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetShift(random.Real(-3000, 3000));
    filter.SetScale(random.Pick({ 0.01, -0.3, 1.0 }));
  };
  const auto compare = [](auto & ours, auto & stock) {
    const double slack = itk::OclRuntime::GetDevice().HasDouble ? 0 : 40;
    EXPECT_NEAR(ours.GetUnderflowCount(), stock.GetUnderflowCount(), slack);
    EXPECT_NEAR(ours.GetOverflowCount(), stock.GetOverflowCount(), slack);
  };
  SweepFilter<itk::OclShiftScaleImageFilter<Floats, Bytes>>({ 1e-6, 0, 6, 1, false }, configure, compare);
  SweepFilter<itk::OclShiftScaleImageFilter<Shorts, FloatSlice>>({ 1e-6 }, configure, compare);
}

TEST(Arithmetic, InPlaceAndOnOneImageTwice)
{
  Sweep(6, [](Random & random) {
    const Shape                                   shape = MediumShape(random, 3);
    const auto                                    input = MakeImage<Floats>(random, shape);
    const TwinsOf<itk::OclAddImageFilter<Floats>> twins(input);
    twins.Configure(
      [other = random.OneIn(2) ? input : MakeImage<Floats>(random, shape)](auto & filter) { filter.SetInput2(other); });
    twins.ours->InPlaceOn();
    EXPECT_TRUE(twins.Agree());
  });
}

TEST(Arithmetic, ComplexPixelsFallBack)
{
  using Complex = itk::Image<std::complex<float>, 2>;
  const auto input = Complex::New();
  input->SetRegions(itk::Size<2>{ { 2, 2 } });
  input->Allocate();
  input->FillBuffer({ 0, 2 });
  const auto square = itk::OclMultiplyImageFilter<Complex>::New();
  square->SetInput1(input);
  square->SetInput2(input);
  itk::OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { square->Update(); }).size(), 1U);
  EXPECT_EQ(square->GetOutput()->GetPixel({ 1, 1 }), std::complex<float>(-4, 0));
}

TEST(Formula, TakesImagesOfTwoTypesAndConstants)
{
  Sweep(6, [](Random & random) {
    const Shape shape = MediumShape(random, 3);
    const auto  a = MakeImage<Floats>(random, shape);
    const auto  b = MakeImage<Floats>(random, shape);
    const auto  c = MakeLabels<Bytes>(random, shape, 3);
    const auto  filter = itk::OclFormulaImageFilter<Floats, Floats, Bytes>::New();
    filter->SetInput(0, a);
    filter->SetInput(1, b);
    filter->SetOtherInput(2, c);
    filter->SetFormula("c & 1 ? gain * (b - a)\n : count // of nothing");
    filter->SetConstant("count", -1);
    for (const float gain : { 2.0F, 0.25F })
    {
      const std::uint64_t compiled = itk::OclRuntime::GetStatistics().ProgramsCompiled;
      filter->SetConstant("gain", gain);
      filter->Update();
      EXPECT_TRUE(gain == 2 || itk::OclRuntime::GetStatistics().ProgramsCompiled == compiled);

      Snapshot expected(*a);
      for (std::size_t pixel = 0; pixel < expected.values.size(); ++pixel)
      {
        const float difference = b->GetBufferPointer()[pixel] - a->GetBufferPointer()[pixel];
        expected.values[pixel] = c->GetBufferPointer()[pixel] & 1 ? gain * difference : -1;
      }
      EXPECT_TRUE(Matches(Snapshot(*filter->GetOutput()), expected));
    }
  });
}

TEST(Formula, NamesItsMistakes)
{
  const auto filter = itk::OclFormulaImageFilter<Floats>::New();
  filter->SetInput(MakeImage<Floats>({ 3, 4, 5 }));
  filter->SetFormula("a + misspelt");
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "misspelt" }));

  filter->SetFormula("a + c");
  filter->SetInput(2, filter->GetInput());
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "input b is missing" }));
}

TEST(SmallCases, Pixelwise)
{
  const TwinsOf<itk::OclShiftScaleImageFilter<Floats, Bytes>> scale(MakeImage<Floats>({ 13, 5, 3 }));
  EXPECT_TRUE(scale.Agree());
  const TwinsOf<itk::OclMultiplyImageFilter<Field, Floats, Field>> multiply(MakeImage<Field>({ 13, 5, 3 }));
  multiply.Configure([factors = MakeImage<Floats>({ 13, 5, 3 })](auto & filter) { filter.SetInput2(factors); });
  EXPECT_TRUE(multiply.Agree());
}
} // namespace
} // namespace test
