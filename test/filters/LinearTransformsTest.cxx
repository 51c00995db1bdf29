// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resampling.h"

#include "itkCompositeTransform.h"
#include "itkEuler3DTransform.h"
#include "itkScaleSkewVersor3DTransform.h"
#include "itkScaleTransform.h"
#include "itkSimilarity3DTransform.h"
#include "itkTranslationTransform.h"

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;

template <typename TTransform>
typename TTransform::Pointer
Perturbed(Random & random)
{
  auto transform = TTransform::New();
  auto parameters = transform->GetParameters();
  std::for_each(parameters.begin(), parameters.end(), [&](auto & value) { value += random.Real(-0.2, 0.2); });
  transform->SetParameters(parameters);
  return transform;
}

template <typename TValue>
testing::AssertionResult
AgreeThrough(const itk::Transform<TValue, 3, 3> * transform)
{
  Random random(2);
  Shape  shape = ShapeOfSize({ 17, 13, 11 });
  shape.spacing = { 1, 2, 3 };
  shape.direction = RandomRotation(random, 3, 1);
  const auto                                  input = MakeImage<Volume>(random, shape);
  const ResampleTwins<Volume, Volume, TValue> twins(input);
  twins.Configure([&](auto & filter) { filter.SetTransform(transform); });
  return twins.Agree(twins.SparingTies(InterpolationTolerance(Snapshot(*input))))
         << " through " << transform->GetNameOfClass();
}

TEST(Resample, EveryKindOfLinearTransform)
{
  Random     random(1);
  const auto composite = itk::CompositeTransform<double, 3>::New();
  composite->AddTransform(itk::IdentityTransform<double, 3>::New());
  composite->AddTransform(Perturbed<itk::TranslationTransform<double, 3>>(random));
  composite->AddTransform(Perturbed<itk::ScaleTransform<double, 3>>(random));
  composite->AddTransform(Perturbed<itk::Euler3DTransform<double>>(random));
  composite->AddTransform(Perturbed<itk::Similarity3DTransform<double>>(random));
  composite->AddTransform(Perturbed<itk::ScaleSkewVersor3DTransform<double>>(random));
  for (const auto & transform : composite->GetTransformQueue())
  {
    EXPECT_TRUE(AgreeThrough<double>(transform));
  }
  EXPECT_TRUE(AgreeThrough<double>(composite));
  EXPECT_TRUE(AgreeThrough<float>(Perturbed<itk::AffineTransform<float, 3>>(random)));
}
} // namespace
} // namespace test
