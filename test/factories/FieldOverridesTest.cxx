// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"
#include "support/Fields.h"

#include "detail/itkOclFieldWork.h"
#include "itkOclFactories.h"

#include "itkAffineTransform.h"
#include "itkComposeDisplacementFieldsImageFilter.h"
#include "itkDemonsRegistrationFilter.h"
#include "itkDiffeomorphicDemonsRegistrationFilter.h"
#include "itkDisplacementFieldJacobianDeterminantFilter.h"
#include "itkDisplacementFieldTransform.h"
#include "itkDisplacementFieldTransformParametersAdaptor.h"
#include "itkTransformToDisplacementFieldFilter.h"
#include "itkWarpImageFilter.h"

namespace test
{
namespace
{
using itk::OclFactories;

using FieldOverrides = FactoryTest;
using Field = FieldOf<float, 3>;

template <typename TValue, unsigned int VDimension>
int
CountOverridesOfField()
{
  using Floats = itk::Image<float, VDimension>;
  using Vectors = FieldOf<TValue, VDimension>;
  return CountOverridesAmong<itk::WarpImageFilter<Floats, Floats, Vectors>,
                             itk::DemonsRegistrationFilter<Floats, Floats, Vectors>,
                             itk::DiffeomorphicDemonsRegistrationFilter<Floats, Floats, Vectors>,
                             itk::ComposeDisplacementFieldsImageFilter<Vectors>,
                             itk::DisplacementFieldJacobianDeterminantFilter<Vectors, TValue>,
                             itk::ResampleImageFilter<Vectors, Vectors, TValue>,
                             itk::TransformToDisplacementFieldFilter<Vectors, TValue>>();
}

/** A small update stays on the host, and gives the result to which the device is then held. */
void
ExpectTheSameOnHostAndDevice(const std::function<Snapshot()> & compute)
{
  OclFactories::SetMinimumPixels(std::nullopt);
  std::optional<Snapshot> expected;
  EXPECT_FALSE(UsesDevice([&] { expected = compute(); }));
  OclFactories::SetMinimumPixels(0);
  EXPECT_TRUE(UsesDevice([&] { EXPECT_TRUE(Matches(compute(), *expected, InterpolationTolerance(*expected))); }));
}

template <typename TFilter>
void
ExpectTheSameOnHostAndDevice(const itk::SmartPointer<TFilter> & filter)
{
  ExpectTheSameOnHostAndDevice([&filter] {
    filter->Modified();
    filter->Update();
    return Snapshot(*filter->GetOutput());
  });
}

TEST_F(FieldOverrides, CoverFloatAndDoubleFields)
{
  OclFactories::Register();
  EXPECT_EQ((CountOverridesOfField<float, 2>() + CountOverridesOfField<float, 3>()), 14);
  EXPECT_EQ((CountOverridesOfField<double, 2>() + CountOverridesOfField<double, 3>()), 14);
}

TEST_F(FieldOverrides, GiveStockResults)
{
  OclFactories::Register();
  itk::OclRuntime::SetForceSeparateMemory(true);
  Random      random(1);
  const Shape shape = ShapeOfSize({ 13, 9, 7 });
  const auto  image = MakeImage<FloatVolume>(random, shape);
  const auto  field = MakeField<Field>(random, shape, 2);

  const auto warp = MakeOverride<itk::WarpImageFilter<FloatVolume, FloatVolume, Field>>();
  warp->SetInput(image);
  warp->SetDisplacementField(field);
  ExpectTheSameOnHostAndDevice(warp);

  const auto compose = MakeOverride<itk::ComposeDisplacementFieldsImageFilter<Field>>();
  compose->SetDisplacementField(field);
  compose->SetWarpingField(field);
  ExpectTheSameOnHostAndDevice(compose);

  const auto jacobian = MakeOverride<itk::DisplacementFieldJacobianDeterminantFilter<Field>>();
  jacobian->SetInput(field);
  ExpectTheSameOnHostAndDevice(jacobian);

  const auto sample = MakeOverride<itk::TransformToDisplacementFieldFilter<Field, float>>();
  const auto affine = itk::AffineTransform<float, 3>::New();
  affine->Scale(1.5F);
  sample->SetTransform(affine);
  sample->SetSize({ 13, 9, 7 });
  ExpectTheSameOnHostAndDevice(sample);

  // On the host, its inner warp is an override too.
  const auto demons = MakeOverride<itk::DiffeomorphicDemonsRegistrationFilter<FloatVolume, FloatVolume, Field>>();
  demons->SetFixedImage(image);
  demons->SetMovingImage(MakeImage<FloatVolume>(random, shape));
  demons->SetNumberOfIterations(1);
  ExpectTheSameOnHostAndDevice(demons);
}

/** SyN refines its fields in this way between two levels. */
TEST_F(FieldOverrides, ServeTheAdaptorOfAFieldTransform)
{
  OclFactories::Register();
  ExpectTheSameOnHostAndDevice([] {
    using Transform = itk::DisplacementFieldTransform<float, 3>;
    Random     random(1);
    const auto transform = Transform::New();
    transform->SetDisplacementField(MakeField<Field>(random, ShapeOfSize({ 7, 5, 4 }), 2));
    const auto adaptor = itk::DisplacementFieldTransformParametersAdaptor<Transform>::New();
    adaptor->SetTransform(transform);
    adaptor->SetRequiredFixedParameters(transform->GetFixedParameters());
    adaptor->SetRequiredSize({ 14, 10, 8 });
    adaptor->SetRequiredSpacing(Field::SpacingType(0.45));
    adaptor->AdaptTransformParameters();
    return Snapshot(*transform->GetDisplacementField());
  });
}

TEST_F(FieldOverrides, DemonsCountsEachIteration)
{
  OclFactories::Register();
  const auto demons = MakeOverride<itk::DemonsRegistrationFilter<FloatVolume, FloatVolume, Field>>();
  demons->SetFixedImage(MakeImage<FloatVolume>({ 10, 10, 10 }));
  demons->SetMovingImage(MakeImage<FloatVolume>({ 10, 10, 5 }));
  demons->SetNumberOfIterations(3);
  OclFactories::SetMinimumPixels(3001);
  EXPECT_FALSE(UsesDevice([&] { demons->Update(); }));
  demons->SetNumberOfIterations(4);
  EXPECT_TRUE(UsesDevice([&] { demons->Update(); }));
  EXPECT_EQ(ocl::WorkOf(*demons).bytesMoved, 4000U + 2000U + 12000U);
}

TEST_F(FieldOverrides, AnObserversErrorIsNoReasonToFallBack)
{
  OclFactories::Register();
  OclFactories::SetMinimumPixels(0);
  itk::OclRuntime::SetFallback(itk::OclFallback::Warn);
  const auto demons = MakeOverride<itk::DemonsRegistrationFilter<FloatVolume, FloatVolume, Field>>();
  demons->SetFixedImage(MakeImage<FloatVolume>({ 5, 4, 3 }));
  demons->SetMovingImage(demons->GetFixedImage());
  demons->AddObserver(itk::IterationEvent(), [](const itk::EventObject &) { throw std::out_of_range("observer"); });
  EXPECT_THROW(demons->Update(), std::out_of_range);
  EXPECT_EQ(demons->GetElapsedIterations(), 1U);
}
} // namespace
} // namespace test
