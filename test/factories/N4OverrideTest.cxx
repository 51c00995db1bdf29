// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"
#include "support/BiasedImages.h"

#include "itkOclFactories.h"

#include "itkN4BiasFieldCorrectionImageFilter.h"

namespace test
{
namespace
{
using N4Override = FactoryTest;
using Slice = itk::Image<float, 2>;
using Corrector = itk::N4BiasFieldCorrectionImageFilter<Slice, Slice>;

TEST_F(N4Override, CountsEachPixelOnceForEachIteration)
{
  Random     random(1);
  const auto input = MakeBiasedImage<Slice>(random, ShapeOfSize({ 64, 64 }));
  const auto correct = [&input](unsigned int iterations) {
    auto filter = Corrector::New();
    filter->SetInput(input);
    filter->SetMaximumNumberOfIterations(Corrector::VariableSizeArrayType(1, iterations));
    filter->SetConvergenceThreshold(0.003F);
    filter->Update();
    return filter;
  };
  const Corrector::Pointer stock = correct(64);
  const Snapshot           expected(*stock->GetOutput());
  const Snapshot           expectedField(*stock->ReconstructBiasField(stock->GetLogBiasFieldControlPointLattice()));
  ASSERT_LT(stock->GetElapsedIterations(), 60U);

  itk::OclFactories::Register();
  Corrector::Pointer overridden;
  EXPECT_FALSE(UsesDevice([&] { overridden = correct(63); }));
  EXPECT_TRUE(Matches(Snapshot(*overridden->GetOutput()), expected));
  EXPECT_EQ(overridden->GetElapsedIterations(), stock->GetElapsedIterations());

  EXPECT_TRUE(UsesDevice([&] { overridden = correct(64); }));
  EXPECT_TRUE(Matches(Snapshot(*overridden->GetOutput()), expected, { 1e-3 * expected.Range() }));
  EXPECT_EQ(overridden->GetElapsedIterations(), stock->GetElapsedIterations());

  // The stock code reconstructs the field with BSplineControlPointImageFilter, which has an override of its own.
  for (const bool onDevice : { false, true })
  {
    itk::OclFactories::SetMinimumPixels(64 * 64 + (onDevice ? 0 : 1));
    Slice::Pointer field;
    EXPECT_EQ(
      UsesDevice([&] { field = overridden->ReconstructBiasField(overridden->GetLogBiasFieldControlPointLattice()); }),
      onDevice);
    EXPECT_TRUE(Matches(Snapshot(*field), expectedField, { 1e-3 }));
  }
}
} // namespace
} // namespace test
